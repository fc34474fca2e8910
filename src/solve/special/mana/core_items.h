/* The ways to leave the break solution, cheapest first.
 *
 * At the break item's cost per damage, every cast outside the break solution costs more than its
 * damage is worth, and every cast inside it costs less. That difference is the reduced cost of
 * adding or removing the cast. A solution costs the LP optimum, plus the reduced costs of its
 * changes, plus the worth of its overkill. Reduced costs are multiplied by the break item's damage,
 * which makes them whole. */
#ifndef GCSOLVE_SOLVE_SPECIAL_MANA_CORE_ITEMS_H
#define GCSOLVE_SOLVE_SPECIAL_MANA_CORE_ITEMS_H

#include "solve/special/mana/lp_bound.h"

/* Rates are reduced costs per damage, rounded down, with this many binary places. */
enum { RATE_BITS = 16 };

/* More than any distance between offsets, and twice it still fits. */
#define REACH_MAX (INT64_MAX / 2)

enum direction { FEWER, MORE };

struct change {
    int item;
    wide casts;        /* negative to remove them */
    wide reduced_cost; /* saturating */
};

/* What the changes still to come can do in one direction. */
struct reach {
    int64_t damage; /* all together, up to REACH_MAX */
    int64_t rate;   /* the least */
};

struct run;

/* Any count of an item is some subset of its changes. The break item has none to take, as it
 * completes a solution instead, but its casts outside the flat range count in `reach`. */
struct changes {
    struct change next;
    wide
        entry; /* the least reduced cost of a solution with `next` or a later change, or NO_LIMIT */
    wide least;            /* the least reduced cost of one of those changes */
    struct reach reach[2]; /* by direction; includes `next` */
    struct reach break_reach[2];
    wide modulus; /* if not 0, a change moves the offset either way round it */
    wide limit;   /* changes with a greater `entry` are forgotten */
    struct run *runs;
    int run_count;
    int cheapest; /* the run of `next` */
};

/* Lists the changes that a reduced cost of `limit` allows. With `modular`, damage counts modulo the
 * break item's. The break cast's cost times any damage must not saturate. */
struct changes changes_start(const struct knapsack *knapsack, const struct knapsack_lp *lp,
                             bool modular, wide limit, struct work *work);

/* Moves on from `next`, and forgets the changes that a reduced cost of `limit` does not allow. */
void changes_advance(struct changes *changes, wide limit, struct budget *budget);

#endif

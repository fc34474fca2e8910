/* The ways to leave the relaxed mix, cheapest first.
 *
 * At the pivot's cost per damage, every cast outside the relaxed mix costs more than its damage is
 * worth, and every cast inside it costs less. That difference is the loss of adding or removing the
 * cast. A mix costs the relaxed optimum, plus the losses of its changes, plus the worth of its
 * overkill. Losses are multiplied by the pivot's damage, which makes them whole. */
#ifndef GCSOLVE_SOLVE_MANA_CORE_ITEMS_H
#define GCSOLVE_SOLVE_MANA_CORE_ITEMS_H

#include "solve/mana/lp_bound.h"

/* Rates are losses per damage, rounded down, with this many binary places. */
enum { RATE_BITS = 16 };

enum direction { FEWER, MORE };

struct change {
    int item;
    wide casts; /* negative to remove them */
    wide loss;  /* saturating */
};

/* What the changes still to come can do in one direction. */
struct reach {
    wide damage;  /* all together */
    int64_t rate; /* the least */
};

struct run;

/* Any count of an item is some subset of its changes. The pivot's item has none to take, as it
 * completes a mix instead, but its casts outside the flat range count in `reach`. */
struct changes {
    struct change next;
    wide entry; /* a mix that needs `next` or a later change loses this much; NO_LIMIT if none is
                   left */
    wide least; /* the least loss of one of those changes */
    struct reach reach[2]; /* by direction; includes `next` */
    struct reach pivot[2];
    wide modulus; /* if not 0, a change moves the offset either way round it */
    struct run *runs;
    int run_count;
    int cheapest; /* the run of `next` */
};

/* Lists the changes that a loss of `limit` allows. With `wraps`, damage counts modulo the pivot's.
 * The pivot's price times any damage must not saturate. */
struct changes changes_start(const struct shop *shop, const struct relaxed *relaxed, bool wraps,
                             wide limit, struct work *work);

/* Moves on from `next`, and forgets the changes that a loss of `limit` does not allow. */
void changes_advance(struct changes *changes, wide limit, struct budget *budget);

#endif

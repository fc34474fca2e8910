/* The parts that column_generation.c works with. */
#ifndef GCSOLVE_SOLVE_SPECIAL_BOUNCE_COLUMN_GENERATION_H
#define GCSOLVE_SOLVE_SPECIAL_BOUNCE_COLUMN_GENERATION_H

#include "base/budget.h"
#include "solve/special/bounce/instance.h"

/* pricing.c
 *
 * The pricing subproblem: the cheapest way to kill one target, when each level's hits have a price.
 */

/* Fractional counts are held in this many parts of a hit. */
#define GRAIN ((wide)1 << 20)

/* What a target can get from one attack: a level's hit, or a miss, whose level is past the last. */
struct hit_option {
    wide damage, price;
    int level;
};

/* A target's rows of at most `attacks` hits. The cheapest fractional row mixes `strong` and `weak`.
 */
struct subproblem {
    wide hp, attacks;
    int levels;
    int option_count;
    struct hit_option options[LEVELS_MAX + 1]; /* weakest first */
    const struct hit_option *strong, *weak;
    wide least; /* the cost of that row, rounded up: no row costs less */
};

/* `prices` must not rise, and `attacks` first hits must kill the target. A price times `attacks`,
 * or times the target's HP, must stay within 2^125. */
void subproblem_open(struct subproblem *subproblem, const struct bounce_target *target, int levels,
                     const wide *prices, wide attacks);

/* Writes the cheapest fractional row, in grains, rounded so that it kills. */
void subproblem_fractional_row(const struct subproblem *subproblem, wide *row);

/* The most by which `least` can fall for each further attack. */
wide subproblem_slope(const struct subproblem *subproblem);

/* Writes the row that gives `strong` of its `turns` to the strong option, and the rest to the weak.
 */
void subproblem_pair_row(const struct subproblem *subproblem, wide strong, wide turns, wide *row);

/* The damage that the weak option leaves open, if it takes every turn. */
static inline wide pair_need(const struct subproblem *subproblem) {
    return subproblem->hp - subproblem->attacks * subproblem->weak->damage;
}

/* What the strong option adds to the weak one, in damage and in price. */
static inline wide pair_gain(const struct subproblem *subproblem) {
    return subproblem->strong->damage - subproblem->weak->damage;
}

static inline wide pair_price(const struct subproblem *subproblem) {
    return subproblem->strong->price - subproblem->weak->price;
}

/* Writes a row that is the cheapest to within `tolerance`, or the best of about `steps` tried.
 * Returns a cost that no row is below: the fractional row's, if the steps ran out. */
wide subproblem_cheapest_row(const struct subproblem *subproblem, wide tolerance, int64_t steps,
                             struct budget *budget, wide *row);

/* A request for the rows that cost at most `limit`, those nearest to `centre` first. */
struct row_listing {
    const wide *centre;
    wide limit;
    int64_t steps; /* the most to take */
    /* Gets each row, and returns how many more are welcome. At 0 the listing ends with the rows
     * that are about as near, and below 0 at once. */
    int (*take)(void *context, const wide *row, wide cost);
    void *context;
};

/* True if the list is complete: for every row within the limit, it holds that row or one that takes
 * no more hits up to any level. */
bool subproblem_list_rows(const struct subproblem *subproblem, const struct row_listing *listing,
                          struct budget *budget);

/* master_lp.c
 *
 * The restricted master of a Dantzig-Wolfe decomposition: the convex combination of some tables
 * that needs the fewest attacks. It is in floats: it suggests prices and guides the beam, and
 * proves nothing. */

struct master_lp;

/* Where the master LP puts each target's hits. */
struct fractional {
    wide *grains;  /* a table */
    wide *spreads; /* per target: how far the rows that it combines lie from its own */
};

/* An empty master, or NULL without the memory. `attacks` is the size of answer to expect. */
struct master_lp *master_new(struct arena *arena, const struct bounce_instance *instance,
                             wide attacks);

/* Forgets all tables. */
void master_clear(struct master_lp *master);

/* Room for the next table, in grains. */
wide *master_next_table(struct master_lp *master);

/* Adds that table, and solves anew. False if the master LP is no better for it. */
bool master_add(struct master_lp *master, struct budget *budget);

/* The rest need a master that holds a table. */

/* `attacks`, less those that the master LP needs. */
double master_margin(const struct master_lp *master, wide attacks);

/* Prices that never rise, at which no table so far is cheaper than the master LP, and the hits of
 * one attack are worth about `scale`. */
void master_prices(const struct master_lp *master, wide scale, wide *prices);

/* Equal targets get the same average row, or if `apart`, mostly the row of one table each. */
void master_solution(const struct master_lp *master, bool apart, struct fractional *fractional,
                     struct budget *budget);

/* beam_search.c */

/* What some prices say about a number of attacks. */
struct bounce_dual {
    wide attacks;
    wide *prices;     /* per level, never rising */
    wide worth;       /* of one attack's hits */
    wide *row_bounds; /* per target: none of its rows costs less */
    wide slack; /* the worth of all attacks, less the row bounds; below 0 it proves them too few */
    wide slope; /* about how much the row bounds fall with each further attack */
};

enum beam_finding {
    FOUND_TABLE,
    FOUND_NONE_EXISTS,
    FOUND_NOTHING, /* a wider beam may do better */
    FOUND_NO_ROOM, /* the budget or the memory ran out */
};

struct breadth {
    int states;     /* kept after each target */
    int rows;       /* wanted of each target */
    int64_t steps;  /* allowed for listing them */
    double caution; /* the part of the slack worth spending to stray one hit less */
    bool by_spread; /* leave for last the targets whose rows differ most within the master LP */
};

/* Looks for a table, for two or more targets, of the dual bound's number of attacks. Writes `table`
 * only if it finds one. */
enum beam_finding bounce_beam_search(const struct bounce_instance *instance,
                                     const struct bounce_dual *dual,
                                     const struct fractional *fractional, struct breadth breadth,
                                     struct work *work, wide *table);

#endif

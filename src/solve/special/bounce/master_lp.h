/* The restricted master of a Dantzig-Wolfe decomposition: the convex combination of some tables
 * that needs the fewest attacks. It is in floats: it suggests prices and guides the beam, and
 * proves nothing. */
#ifndef GCSOLVE_SOLVE_SPECIAL_BOUNCE_MASTER_LP_H
#define GCSOLVE_SOLVE_SPECIAL_BOUNCE_MASTER_LP_H

#include "base/budget.h"
#include "solve/special/bounce/instance.h"

struct master_lp;

/* The nearest double. Most values take the far quicker 64-bit conversion. */
static inline double wide_to_double(wide value) {
    return value == (int64_t)value ? (double)(int64_t)value : (double)value;
}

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

#endif

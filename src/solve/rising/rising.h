/* A pack whose only move is a chain that rises, however many attacks it takes. */
#ifndef GCSOLVE_SOLVE_RISING_RISING_H
#define GCSOLVE_SOLVE_RISING_RISING_H

#include "solve/rising/lagrangian_bound.h"

/* Improves `best` until it is proven or the budget ends. A bound of NO_LIMIT proves that there is
 * no plan. */
void rising_search(const struct pack *pack, const struct cells *cells, struct work *work,
                   struct best *best);

/* As group_solve, where a chain may rise. */
void rising_solve(const struct scenario *scenario, struct work *work, struct result *result);

#endif

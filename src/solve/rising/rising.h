/* A group whose only skill is a chain that rises, however many attacks it takes. */
#ifndef GCSOLVE_SOLVE_RISING_RISING_H
#define GCSOLVE_SOLVE_RISING_RISING_H

#include "solve/rising/lagrangian_bound.h"

/* Improves `best` until it is proven or the budget ends. A bound of NO_LIMIT proves that there is
 * no plan. */
void rising_search(const struct group *group, const struct cells *cells, struct work *work,
                   struct incumbent *incumbent);

/* As group_solve, where a chain may rise. */
void rising_solve(const struct scenario *scenario, struct work *work, struct result *result);

#endif

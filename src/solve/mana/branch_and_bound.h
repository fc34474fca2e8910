#ifndef GCSOLVE_SOLVE_MANA_BRANCH_AND_BOUND_H
#define GCSOLVE_SOLVE_MANA_BRANCH_AND_BOUND_H

#include "solve/mana/lp_bound.h"

/* Offers the break solution with the whole break cast, if that fits. Returns whether the bound then
 * shows that `part` holds no better solution. */
bool lp_bound_settles(struct mana_search *search, const struct knapsack *part,
                      const struct knapsack_lp *lp);

/* Searches `part` by settling one item after another. A smaller part may first get `patience` units
 * of work from cardinality_search. True if no better solution is left; false if a limit stopped it.
 */
bool knapsack_branch_and_bound(struct mana_search *search, const struct knapsack *part,
                               const struct knapsack_lp *lp, int64_t patience);

#endif

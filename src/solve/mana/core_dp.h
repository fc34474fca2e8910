#ifndef GCSOLVE_SOLVE_MANA_CORE_DP_H
#define GCSOLVE_SOLVE_MANA_CORE_DP_H

#include "solve/mana/lp_bound.h"

/* Offers the solutions of `part` that it finds with at most `turn` units of work. Returns a bound
 * on the others: at least search->cost if none of them is better. */
wide core_dp_search(struct mana_search *search, const struct knapsack *part,
                    const struct knapsack_lp *lp, int64_t turn);

#endif

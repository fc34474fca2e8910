#ifndef GCSOLVE_SOLVE_MANA_CARDINALITY_BOUND_H
#define GCSOLVE_SOLVE_MANA_CARDINALITY_BOUND_H

#include "solve/mana/lp_bound.h"

/* The least period of the number of casts for which this bound is worth its work. */
enum { CARDINALITY_PERIOD_MIN = 8 };

/* As core_dp_search, but first on Lagrangian relaxations if they suit `part`, which is presolved.
 * Each way gets `turn` units of work. */
wide cardinality_search(struct mana_search *search, const struct knapsack *part,
                        const struct knapsack_lp *lp, int64_t turn);

#endif

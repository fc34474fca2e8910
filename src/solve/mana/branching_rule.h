#ifndef GCSOLVE_SOLVE_MANA_BRANCHING_RULE_H
#define GCSOLVE_SOLVE_MANA_BRANCHING_RULE_H

#include "solve/mana/lp_bound.h"

/* The item that branch_and_bound.c should settle next. Any choice is correct; a good one has few
 * counts. */
int branching_item(const struct knapsack *knapsack, const struct knapsack_lp *lp,
                   struct budget *budget);

#endif

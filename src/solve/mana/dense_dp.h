#ifndef GCSOLVE_SOLVE_MANA_DENSE_DP_H
#define GCSOLVE_SOLVE_MANA_DENSE_DP_H

#include "solve/mana/instance.h"

/* Whether the presolved knapsack is small enough for a table. */
bool dense_dp_suits(const struct knapsack *knapsack);

/* Solves search->whole, which must suit. */
void dense_dp_search(struct mana_search *search);

#endif

#ifndef GCSOLVE_SOLVE_MANA_DENSE_DP_H
#define GCSOLVE_SOLVE_MANA_DENSE_DP_H

#include "solve/mana/instance.h"

/* Whether the presolved knapsack is small enough for a table. */
bool dense_dp_suits(const struct knapsack *knapsack);

/* Offers the incumbent of the search's whole knapsack, if there is one. The table must suit it. */
void dense_dp_search(struct mana_search *search);

#endif

#ifndef GCSOLVE_SOLVE_MANA_DENSE_DP_H
#define GCSOLVE_SOLVE_MANA_DENSE_DP_H

#include "solve/mana/instance.h"

/* Whether the tightened shop is small enough for a table. */
bool table_suits(const struct shop *shop);

/* Offers the best mix of the hunt's whole shop, if there is one. The table must suit it. */
void table_search(struct hunt *hunt);

#endif

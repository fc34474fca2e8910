#ifndef GCSOLVE_SOLVE_MANA_BRANCHING_RULE_H
#define GCSOLVE_SOLVE_MANA_BRANCHING_RULE_H

#include "solve/mana/lp_bound.h"

/* The item that split.c should settle next. Any choice is correct; a good one has few counts. */
int pick_item(const struct shop *shop, const struct relaxed *relaxed, struct budget *budget);

#endif

#ifndef GCSOLVE_SOLVE_MANA_MANA_H
#define GCSOLVE_SOLVE_MANA_MANA_H

#include "rules/result.h"
#include "rules/scenario.h"
#include "solve/work.h"

void mana_solve(const struct scenario *scenario, struct work *work, struct result *result);

#endif

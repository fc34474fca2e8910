/* The solver of average and odds. */
#ifndef GCSOLVE_SOLVE_CHANCE_CHANCE_H
#define GCSOLVE_SOLVE_CHANCE_CHANCE_H

#include "rules/result.h"
#include "rules/scenario.h"
#include "solve/common/work.h"

void chance_solve(const struct scenario *scenario, struct work *work, struct result *result);

#endif

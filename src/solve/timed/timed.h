#ifndef GCSOLVE_SOLVE_TIMED_TIMED_H
#define GCSOLVE_SOLVE_TIMED_TIMED_H

#include "rules/result.h"
#include "rules/scenario.h"
#include "solve/work.h"

void timed_solve(const struct scenario *scenario, struct work *work, struct result *result);

#endif

#ifndef GCSOLVE_SOLVE_TIMED_DISPATCH_H
#define GCSOLVE_SOLVE_TIMED_DISPATCH_H

#include "rules/result.h"
#include "rules/scenario.h"
#include "solve/common/work.h"

/* Solves a cooldown, fight or burst scenario in which a target is alive. */
void timed_solve(const struct scenario *scenario, struct work *work, struct result *result);

#endif

#ifndef GCSOLVE_SOLVE_TIMED_TIMED_H
#define GCSOLVE_SOLVE_TIMED_TIMED_H

#include "rules/result.h"
#include "rules/scenario.h"
#include "solve/work.h"

/* Solves a cooldown, fight or burst scenario in which a target is alive. */
void timed_solve(const struct scenario *scenario, struct work *work, struct result *result);

#endif

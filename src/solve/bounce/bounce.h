#ifndef GCSOLVE_SOLVE_BOUNCE_BOUNCE_H
#define GCSOLVE_SOLVE_BOUNCE_BOUNCE_H

#include "rules/result.h"
#include "rules/scenario.h"
#include "solve/work.h"

void bounce_solve(const struct scenario *scenario, struct work *work, struct result *result);

#endif

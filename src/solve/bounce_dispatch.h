#ifndef GCSOLVE_SOLVE_BOUNCE_DISPATCH_H
#define GCSOLVE_SOLVE_BOUNCE_DISPATCH_H

#include "rules/result.h"
#include "rules/scenario.h"
#include "solve/common/work.h"

/* The fewest casts of the first skill's chain that kill every target, of which one must be alive.
 * It reads no cost and no time. It calls timed_solve only for a chain that rises. */
void bounce_solve(const struct scenario *scenario, struct work *work, struct result *result);

#endif

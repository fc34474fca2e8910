/* The solver for a scenario with effects, in which the order of the casts matters. */
#ifndef GCSOLVE_SOLVE_EFFECTS_EFFECTS_H
#define GCSOLVE_SOLVE_EFFECTS_EFFECTS_H

#include "rules/result.h"
#include "rules/scenario.h"
#include "solve/common/work.h"

void effects_solve(const struct scenario *scenario, struct work *work, struct result *result);

/* The score of priority play. False if it does not kill, or is past the limits on a fight. */
bool effects_naive(const struct scenario *scenario, struct work *work, decimal *answer);

#endif

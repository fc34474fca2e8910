/* The way into the solvers. */
#ifndef GCSOLVE_SOLVE_SOLVE_H
#define GCSOLVE_SOLVE_SOLVE_H

#include "rules/result.h"
#include "rules/scenario.h"
#include "solve/common/work.h"

/* Finds the best plan that the budget allows, and a true bound. The plan is in `work->keep`, and
 * has not been replayed. `work->scratch` is left as it was. */
struct result solve(const struct scenario *scenario, struct work *work);

/* The same, but it may stop once the plan is within `gap` of the bound; see common/gap.h. */
struct result solve_within(const struct scenario *scenario, decimal gap, struct work *work);

/* The score of plain priority play. False if it does not kill, or outlasts the budget. */
bool solve_naive(const struct scenario *scenario, struct work *work, decimal *answer);

#endif

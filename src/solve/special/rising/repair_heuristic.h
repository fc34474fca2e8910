#ifndef GCSOLVE_SOLVE_SPECIAL_RISING_REPAIR_HEURISTIC_H
#define GCSOLVE_SOLVE_SPECIAL_RISING_REPAIR_HEURISTIC_H

#include "rules/result.h"
#include "rules/scenario.h"
#include "solve/common/work.h"

/* For one skill whose chain rises, gives a bound on the attacks and mostly a plan; or an obstacle.
 */
void repair_solve(const struct scenario *scenario, struct work *work, struct result *result);

#endif

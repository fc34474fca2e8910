#ifndef GCSOLVE_SOLVE_RISING_REPAIR_HEURISTIC_H
#define GCSOLVE_SOLVE_RISING_REPAIR_HEURISTIC_H

#include "rules/result.h"
#include "rules/scenario.h"
#include "solve/common/work.h"

/* Gives a bound for the first `hits` hits of a chain that rises, and mostly a plan; or an obstacle.
 * The hits must not outnumber the living targets. It never calls single_solve. */
void repair_solve(const struct scenario *scenario, int hits, struct work *work,
                  struct result *result);
#define carry_solve repair_solve

#endif

/* The solver for a scenario with effects, in which the order of the casts matters. */
#ifndef GCSOLVE_SOLVE_SEARCH_ROUNDS_H
#define GCSOLVE_SOLVE_SEARCH_ROUNDS_H

#include "rules/result.h"
#include "rules/scenario.h"
#include "solve/common/work.h"
#include "solve/model/instance.h"

void rounds_solve(const struct scenario *scenario, decimal gap, struct work *work,
                  struct result *result);

/* The same, from its instance. */
void rounds_solve_instance(const struct instance *given, decimal gap, struct work *work,
                           struct result *result);

/* The score of priority play. False if it does not kill, or is past the limits on a fight. */
bool priority_score(const struct scenario *scenario, struct work *work, decimal *answer);

#endif

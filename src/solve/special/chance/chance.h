/* The solver of average and odds. */
#ifndef GCSOLVE_SOLVE_SPECIAL_CHANCE_CHANCE_H
#define GCSOLVE_SOLVE_SPECIAL_CHANCE_CHANCE_H

#include "rules/result.h"
#include "rules/scenario.h"
#include "solve/common/work.h"

void chance_solve(const struct scenario *scenario, decimal gap, struct work *work,
                  struct result *result);

/* The value of priority play, to within a millionth. False if that is not proven within the budget,
 * or if a mean time is asked and the play might not kill. `work->scratch` is left as it was. */
bool chance_naive(const struct scenario *scenario, struct work *work, decimal *answer);

#endif

/* Groups that face a chain whose hits rise. A strong hit late in a chain needs a living target to
 * carry each earlier one, so the order of the casts matters to the kills. */
#ifndef GCSOLVE_SOLVE_SPECIAL_RISING_RISING_H
#define GCSOLVE_SOLVE_SPECIAL_RISING_RISING_H

#include "rules/result.h"
#include "rules/scenario.h"
#include "solve/common/work.h"

/* As group_solve, where a chain may rise. It takes `bounce` too. */
void rising_solve(const struct scenario *scenario, decimal gap, struct work *work,
                  struct result *result);

#endif

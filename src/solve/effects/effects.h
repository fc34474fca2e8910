/* The solver of ttk and rotation. */
#ifndef GCSOLVE_SOLVE_EFFECTS_EFFECTS_H
#define GCSOLVE_SOLVE_EFFECTS_EFFECTS_H

#include "rules/result.h"
#include "rules/scenario.h"
#include "solve/common/work.h"

void effects_solve(const struct scenario *scenario, struct work *work, struct result *result);

#endif

#ifndef GCSOLVE_SOLVE_GROUP_GROUP_H
#define GCSOLVE_SOLVE_GROUP_GROUP_H

#include "rules/result.h"
#include "rules/scenario.h"
#include "solve/common/work.h"

/* Solves a fight on two or more targets. All must be alive and can be hurt, and no chain has more
 * hits than there are targets. */
void group_solve(const struct scenario *scenario, struct work *work, struct result *result);
#define pack_solve group_solve

#endif

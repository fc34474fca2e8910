/* The general solver of fights with chance, in which both sides may act. */
#ifndef GCSOLVE_SOLVE_DUEL_DUEL_H
#define GCSOLVE_SOLVE_DUEL_DUEL_H

#include "rules/result.h"
#include "rules/scenario.h"
#include "solve/common/work.h"

/* Gives the result a strategy in `work->keep`, which refers to `scenario`, and leaves its plan to
 * the checker. The enemy must be alive. */
void duel_solve(const struct scenario *scenario, decimal gap, struct work *work,
                struct result *result);

/* The score of priority play. False if it cannot be worked out exactly. */
bool duel_naive(const struct scenario *scenario, struct work *work, decimal *answer);

#endif

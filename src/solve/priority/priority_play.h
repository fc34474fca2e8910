/* Plain priority play: what a player scores who never plans ahead. */
#ifndef GCSOLVE_SOLVE_PRIORITY_PRIORITY_PLAY_H
#define GCSOLVE_SOLVE_PRIORITY_PRIORITY_PLAY_H

#include "rules/scenario.h"
#include "solve/common/work.h"

/* False if the play leaves a target alive, scores past DECIMAL_TOTAL_MAX, or outlasts the budget.
 * Overkill must be allowed. `work->scratch` is left as it was. */
bool naive_answer(const struct scenario *scenario, struct work *work, decimal *answer);

#endif

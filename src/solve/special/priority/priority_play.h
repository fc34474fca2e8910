/* Plain priority play: what a player scores who never plans ahead. */
#ifndef GCSOLVE_SOLVE_SPECIAL_PRIORITY_PRIORITY_PLAY_H
#define GCSOLVE_SOLVE_SPECIAL_PRIORITY_PRIORITY_PLAY_H

#include "rules/result.h"
#include "rules/scenario.h"
#include "solve/common/work.h"

/* Priority play may take this part of a row's work. */
enum { PRIORITY_SHARE = 4 };

/* False if the play leaves a target alive, scores past DECIMAL_TOTAL_MAX, or outlasts the budget.
 * Overkill must be allowed. `work->scratch` is left as it was. */
bool naive_answer(const struct scenario *scenario, struct work *work, decimal *answer);

/* Puts the play in a result that is not proven, if it beats that result's plan or there is none.
 * It has a budget of its own. The mana solver needs no such help, as it starts from this play. */
void priority_offer(const struct scenario *scenario, struct work *work, struct result *result);

/* Reorders an optimal plan on one target as a player would play it.
 *
 * Moves each cast ahead of the weaker fillers before it, as far as it is ready. A filler never has
 * to wait, so this delays nothing. A long or folded plan stays as it is. */
void strong_first(struct arena *arena, const struct scenario *scenario, struct plan *plan);

#endif

/* Reorders an optimal plan on one target as a player would play it. */
#ifndef GCSOLVE_SOLVE_SPECIAL_PRIORITY_STRONG_FIRST_H
#define GCSOLVE_SOLVE_SPECIAL_PRIORITY_STRONG_FIRST_H

#include "rules/plan.h"
#include "rules/scenario.h"

/* Moves each cast ahead of the weaker fillers before it, as far as it is ready. A filler never has
 * to wait, so this delays nothing. A long or folded plan stays as it is. */
void strong_first(struct arena *arena, const struct scenario *scenario, struct plan *plan);

#endif

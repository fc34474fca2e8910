/* How long a plan takes when every cast starts as early as the rules allow. */
#ifndef GCSOLVE_RULES_TIMING_H
#define GCSOLVE_RULES_TIMING_H

#include "rules/plan.h"
#include "rules/scenario.h"

/* Sets `length` to the end of the last cast, saturating. False if that would take too long: it
 * needs vastly repeated groups that hold about a hundred skills with cooldowns. */
bool timing_length(struct arena *arena, const struct scenario *scenario, const struct plan *plan,
                   decimal *length);

#endif

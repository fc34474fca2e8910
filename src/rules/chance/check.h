/* Checks an answer by playing its policy forward. It shares no code with the solver. */
#ifndef GCSOLVE_RULES_CHANCE_CHECK_H
#define GCSOLVE_RULES_CHANCE_CHECK_H

#include "rules/chance/clocks.h"
#include "rules/result.h"

/* Whether the result's policy is legal in every fight, reaches `answer`, and does not beat `bound`.
 * One that is too large to follow exactly is played in seeded fights. The result must have a plan,
 * whose own legality is replay's to judge. */
enum audit policy_check(struct arena *arena, const struct scenario *scenario,
                        const struct result *result);

#endif

/* No result is printed until code that shares nothing with the solvers has confirmed it. */
#ifndef GCSOLVE_ANALYSIS_CERTIFY_H
#define GCSOLVE_ANALYSIS_CERTIFY_H

#include "base/diagnostic.h"
#include "rules/result.h"
#include "rules/scenario.h"

#define FIGHT_TOO_LONG "the fight is past the limit of %d seconds, or of %d casts and waits"

/* Replays the result's plan, and under chance checks its policy. False if there is no result to
 * give. A strategy is checked by seeded fights, and the typical one becomes the plan, in `keep`.
 * `scratch` is left as it was. */
bool certify(struct arena *keep, struct arena *scratch, const struct scenario *scenario,
             struct result *result, struct diagnostic *diagnostic);

#endif

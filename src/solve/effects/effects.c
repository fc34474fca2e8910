#include "solve/effects/effects.h"

#include "solve/timed_dispatch.h"

void effects_solve(const struct scenario *scenario, struct work *work, struct result *result) {
    if (!scenario_has_effects(scenario))
        timed_solve(scenario, work, result);
}

#include "solve/effects/effects.h"

#include "solve/single/single.h"

void effects_solve(const struct scenario *scenario, struct work *work, struct result *result) {
    single_solve(scenario, work, result);
}

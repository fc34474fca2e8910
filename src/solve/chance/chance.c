#include "solve/chance/chance.h"

#include "solve/single/single.h"

void chance_solve(const struct scenario *scenario, struct work *work, struct result *result) {
    single_solve(scenario, work, result);
}

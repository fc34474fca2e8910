#include "solve/chance/chance.h"

#include "solve/single/single.h"

void chance_solve(const struct scenario *scenario, struct work *work, struct result *result) {
    single_solve(scenario, work, result);
}

bool chance_naive(const struct scenario *scenario, struct work *work, decimal *answer) {
    (void)scenario;
    (void)work;
    *answer = 0;
    return false;
}

#include "solve/bounce/bounce.h"

/* No method yet: the result stays unknown, with the trivial bound. */
void bounce_solve(const struct scenario *scenario, struct work *work, struct result *result) {
    (void)scenario;
    (void)work;
    (void)result;
}

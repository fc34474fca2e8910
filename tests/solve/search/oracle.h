/* Small random kits, and their answers by trying every play, second by second. */
#ifndef GCSOLVE_TESTS_SOLVE_EFFECTS_ORACLE_H
#define GCSOLVE_TESTS_SOLVE_EFFECTS_ORACLE_H

#include "rules/scenario.h"
#include "support/random.h"

enum kit_rule {
    WITH_GCD,
    WITH_CHARGES,
    WITH_GROUP,
    WITH_RESOURCE,
    WITH_COSTS,
    WITH_DOT,
    WITH_BUFF,
    WITH_AFTER,
    WITH_BELOW,
    WITH_AUTO,
    WITH_ALL
};

/* Its times are whole seconds. A ttk's HP takes about `seconds`. */
struct scenario kit_random(struct random *random, enum kit_rule rule, enum kind kind, int seconds);

/* The most damage by `seconds`; or the first kill, and NO_LIMIT if there is none by then. */
decimal kit_oracle(const struct scenario *scenario, int seconds);

#endif

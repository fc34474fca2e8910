/* A way to play a fight in which both sides act. The checker asks it what to do, and judges each
 * answer by its own rules. */
#ifndef GCSOLVE_RULES_DUEL_STRATEGY_H
#define GCSOLVE_RULES_DUEL_STRATEGY_H

#include "rules/step.h"

/* When a free player is asked: at time 0, when its cast ends, and when its wait ends. */
enum moment {
    BEFORE_ENEMY, /* for a cast that takes no time; it is asked again after each */
    AFTER_ENEMY,  /* for one that takes time, or a wait */
};

enum {
    MOVE_PASSES = -1,
    MOVE_IS_LOST = -2, /* the solver's rules cannot lead to this fight: a bug in one of the two */
};

struct move {
    int skill;     /* of the scenario, or one of the above */
    decimal until; /* the end of a wait, on the grid; NO_LIMIT if nothing will happen any more */
};

/* It has no memory, but it has room to work in, and so serves one thread. */
struct strategy {
    struct move (*choose)(const struct strategy *strategy, const struct fight *fight,
                          enum moment moment);
    bool has_instants; /* if not, it need not be asked BEFORE_ENEMY */
};

#endif

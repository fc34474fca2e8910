/* Priority play where both sides act: heal when low, and else cast what is worth most for its time.
 * It is the play of last resort, and what the best play is compared with. */
#ifndef GCSOLVE_SOLVE_DUEL_PRIORITY_RULE_H
#define GCSOLVE_SOLVE_DUEL_PRIORITY_RULE_H

#include "solve/model/turn.h"

/* In HP of the enemy. */
struct skill_worth {
    double direct, lasting; /* of its strikes, and of its effect */
    wide heals_at;          /* the most HP at which it is cast as a heal; 0 for never */
};

struct priority_rule {
    const struct instance *instance;
    struct skill_worth *worths; /* per skill of the player */
    double kill_time;           /* a rough one, in steps of the grid */
};

struct priority_rule priority_rule_new(struct arena *arena, const struct instance *instance);

/* The skill to cast at an EVENT_CHOICE, or NONE. `hp` is what each side has left. */
int priority_rule_choose(const struct priority_rule *rule, const struct state *state,
                         const wide hp[SIDE_COUNT]);

#endif

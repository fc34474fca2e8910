/* Whether a chain rises: whether a hit that can land is stronger than the one before it. The order
 * of the casts then matters to the kills, since only living targets carry a chain on. */
#ifndef GCSOLVE_SOLVE_SPECIAL_GROUP_CHAIN_H
#define GCSOLVE_SOLVE_SPECIAL_GROUP_CHAIN_H

#include "rules/scenario.h"

static inline bool chain_rises(const struct skill *skill, int living) {
    for (int hit = 1; hit < skill->hit_count && hit < living; hit++)
        if (skill->hits[hit] > skill->hits[hit - 1])
            return true;
    return false;
}

static inline bool any_chain_rises(const struct scenario *scenario) {
    int living = 0;
    for (int i = 0; i < scenario->target_count; i++)
        living += scenario->targets[i].hp > 0;
    for (int i = 0; i < scenario->player.skill_count && living > 1; i++)
        if (chain_rises(&scenario->player.skills[i], living))
            return true;
    return false;
}

#endif

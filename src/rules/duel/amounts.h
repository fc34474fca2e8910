/* What a blow is worth under the effects of both sides, at SCALE_EXACT. Buffs, and then guards,
 * multiply in the order of the player's effects and then the enemy's. */
#ifndef GCSOLVE_RULES_DUEL_AMOUNTS_H
#define GCSOLVE_RULES_DUEL_AMOUNTS_H

#include "rules/step.h"

static inline const struct fighter_state *fight_side(const struct fight *fight, enum side side) {
    return side == SIDE_PLAYER ? &fight->player : &fight->enemy;
}

/* A roll of `side` with its damage bonuses; still a plain decimal. */
decimal amount_with_bonuses(const struct fight *fight, enum side side, decimal roll);

/* `damage` under the buffs on `side`. `source` is its skill, or the auto after them. */
wide amount_buffed(const struct fight *fight, enum side side, int source, decimal damage);

/* What `side` loses to `amount`: armor, resistance, guards, and last `rounding`. */
wide amount_taken(const struct fight *fight, enum side side, wide amount);

#endif

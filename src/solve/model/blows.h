/* Where both sides act: what a strike, a tick or a heal comes to under the effects that run.
 * Amounts are in FINE_HP, and each product is rounded half up. */
#ifndef GCSOLVE_SOLVE_MODEL_BLOWS_H
#define GCSOLVE_SOLVE_MODEL_BLOWS_H

#include "solve/model/state.h"

enum blow_type { BLOW_STRIKE, BLOW_CRITICAL, BLOW_HEAL, BLOW_TICK, BLOW_HOT, BLOW_AUTO };

/* One change of HP. */
struct blow {
    enum blow_type type;
    enum side caster;
    int source; /* a skill of the instance; in a tick, an effect */
};

static inline bool blow_heals(struct blow blow) {
    return blow.type == BLOW_HEAL || blow.type == BLOW_HOT;
}

static inline enum side blow_target(struct blow blow) {
    return blow_heals(blow) ? blow.caster : other_side(blow.caster);
}

static inline const struct extras *skill_extras(const struct instance_fighter *fighter, int skill) {
    return &fighter->given->extras[fighter->skills[skill].index];
}

static inline struct rolled skill_damage(const struct instance_fighter *fighter, int skill) {
    return (struct rolled){fighter->given->skills[fighter->skills[skill].index].hits[0],
                           skill_extras(fighter, skill)->dice};
}

struct dice blow_dice(const struct instance *instance, struct blow blow);

/* With a total of the dice, counted from the lowest. It never falls as that rises. */
wide blow_amount(const struct instance *instance, const struct state *state, struct blow blow,
                 int total);

/* Whether the effect can change what a strike or an auto deals. */
static inline bool effect_changes_blows(const struct effect *parts) {
    return (parts->damage_bonus | parts->buff | parts->armor_bonus | parts->guard) != 0;
}

/* One stack of the skill's dot under the buffs that run now, before defence. */
wide blow_dot_worth(const struct instance *instance, const struct state *state, enum side caster,
                    int skill);

#endif

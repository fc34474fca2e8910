#include "solve/model/blows.h"

/* A signed part of an effect, times its stacks, if it lies on `side`; else 0. */
static decimal part_on(const struct instance *instance, const struct state *state, int effect,
                       decimal part, enum side side) {
    bool is_own = instance->opposition->effects[effect].caster == side;
    return (part > 0) == is_own
               ? wide_mul(part, state_turn(instance, state)->effects[effect].stacks)
               : 0;
}

static decimal factor_of(decimal rise) {
    return wide_max(0, wide_add(DECIMAL_ONE, rise));
}

/* `source` is a skill of the scenario, or the auto after them. */
static wide buffed(const struct instance *instance, const struct state *state, enum side caster,
                   int source, decimal damage) {
    wide amount = wide_mul(damage, FINE_HP);
    for (int i = 0; i < instance->opposition->effect_count; i++) {
        const struct effect *parts = instance->opposition->effects[i].parts;
        decimal buff = part_on(instance, state, i, parts->buff, caster);
        if (buff < 0 || (buff > 0 && (!parts->boosts || parts->boosts[source])))
            amount = times_factor(amount, factor_of(buff));
    }
    return amount;
}

static wide rounded(wide amount, enum hit_rounding rounding) {
    const wide one = DECIMAL_ONE * FINE_HP;
    if (rounding == HITS_UNROUNDED || amount == WIDE_MAX)
        return amount;
    wide added = rounding == HITS_ROUND_UP ? one - 1 : rounding == HITS_ROUND_NEAREST ? one / 2 : 0;
    return wide_add(amount, added) / one * one;
}

static wide defended(const struct instance *instance, const struct state *state, enum side side,
                     wide amount) {
    const struct instance_opposition *opposition = instance->opposition;
    const struct scenario *scenario = instance->scenario;
    const struct target *body = scenario_body(scenario, side);
    decimal armor = body->armor;
    for (int i = 0; i < opposition->effect_count; i++)
        armor = wide_add(
            armor, part_on(instance, state, i, opposition->effects[i].parts->armor_bonus, side));
    if (amount != WIDE_MAX && armor > 0)
        amount =
            wide_min(amount, wide_max(amount - wide_mul(armor, FINE_HP), scenario->chip * FINE_HP));
    amount = times_factor(amount, DECIMAL_ONE - body->resist);
    for (int i = 0; i < opposition->effect_count; i++)
        amount = times_factor(
            amount,
            factor_of(-part_on(instance, state, i, opposition->effects[i].parts->guard, side)));
    return rounded(amount, scenario->opposition->rounding);
}

static wide strike_amount(const struct instance *instance, const struct state *state,
                          struct blow blow, int total) {
    const struct instance_fighter *fighter = instance_side(instance, blow.caster);
    decimal damage = skill_damage(fighter, blow.source).least + total * DECIMAL_ONE;
    for (int i = 0; i < instance->opposition->effect_count; i++)
        damage = wide_add(damage, part_on(instance, state, i,
                                          instance->opposition->effects[i].parts->damage_bonus,
                                          blow.caster));
    wide amount = buffed(instance, state, blow.caster, fighter->skills[blow.source].index,
                         wide_max(0, damage));
    if (blow.type == BLOW_CRITICAL)
        amount = times_factor(amount, skill_extras(fighter, blow.source)->crit_damage);
    return defended(instance, state, other_side(blow.caster), amount);
}

static wide tick_amount(const struct instance *instance, const struct state *state,
                        struct blow blow) {
    const struct effect *parts = instance->opposition->effects[blow.source].parts;
    const struct held_effect *held = &state_turn(instance, state)->effects[blow.source];
    if (blow.type == BLOW_HOT)
        return wide_mul(parts->hot * FINE_HP, held->stacks);
    wide dot = wide_mul(held->worth, held->stacks);
    return wide_add(defended(instance, state, other_side(blow.caster), dot),
                    wide_mul(parts->poison * FINE_HP, held->stacks));
}

struct dice blow_dice(const struct instance *instance, struct blow blow) {
    if (blow.type > BLOW_HEAL)
        return (struct dice){0};
    const struct extras *extras = skill_extras(instance_side(instance, blow.caster), blow.source);
    return blow.type == BLOW_HEAL ? extras->heal.dice : extras->dice;
}

wide blow_amount(const struct instance *instance, const struct state *state, struct blow blow,
                 int total) {
    const struct instance_fighter *fighter = instance_side(instance, blow.caster);
    switch (blow.type) {
    case BLOW_STRIKE:
    case BLOW_CRITICAL:
        return strike_amount(instance, state, blow, total);
    case BLOW_HEAL:
        return (skill_extras(fighter, blow.source)->heal.least + total * DECIMAL_ONE) * FINE_HP;
    case BLOW_TICK:
    case BLOW_HOT:
        return tick_amount(instance, state, blow);
    case BLOW_AUTO:
        break;
    }
    return defended(instance, state, SIDE_ENEMY,
                    buffed(instance, state, SIDE_PLAYER, fighter->given->skill_count,
                           fighter->given->auto_damage));
}

wide blow_dot_worth(const struct instance *instance, const struct state *state, enum side caster,
                    int skill) {
    const struct instance_fighter *fighter = instance_side(instance, caster);
    return buffed(instance, state, caster, fighter->skills[skill].index,
                  skill_extras(fighter, skill)->effect.dot);
}

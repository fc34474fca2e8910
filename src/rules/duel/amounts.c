#include "rules/duel/amounts.h"

/* A signed part with its stacks, if it lies on `side`; else 0. */
static decimal lying_on(enum side side, enum side caster, decimal part, wide stacks) {
    return part != 0 && (part > 0) == (caster == side) ? wide_mul(part, stacks) : 0;
}

static wide changed_by(wide amount, decimal share) {
    return share == 0 ? amount : rounded_product(amount, wide_max(0, DECIMAL_ONE + share));
}

decimal amount_with_bonuses(const struct fight *fight, enum side side, decimal roll) {
    for (enum side caster = SIDE_PLAYER; caster <= SIDE_ENEMY; caster++) {
        const struct fighter_state *state = fight_side(fight, caster);
        for (int i = 0; i < state->effect_count; i++)
            roll += lying_on(side, caster, running_parts(state, &state->effects[i])->damage_bonus,
                             state->effects[i].stacks);
    }
    return wide_max(0, roll);
}

wide amount_buffed(const struct fight *fight, enum side side, int source, decimal damage) {
    wide amount = wide_mul(damage, SCALE_EXACT);
    for (enum side caster = SIDE_PLAYER; caster <= SIDE_ENEMY; caster++) {
        const struct fighter_state *state = fight_side(fight, caster);
        for (int i = 0; i < state->effect_count; i++) {
            const struct effect *parts = running_parts(state, &state->effects[i]);
            decimal buff = lying_on(side, caster, parts->buff, state->effects[i].stacks);
            if (buff <= 0 || !parts->boosts || parts->boosts[source])
                amount = changed_by(amount, buff);
        }
    }
    return amount;
}

static decimal armor_of(const struct fight *fight, enum side side) {
    decimal armor = scenario_body(fight->scenario, side)->armor;
    for (enum side caster = SIDE_PLAYER; caster <= SIDE_ENEMY; caster++) {
        const struct fighter_state *state = fight_side(fight, caster);
        for (int i = 0; i < state->effect_count; i++)
            armor += lying_on(side, caster, running_parts(state, &state->effects[i])->armor_bonus,
                              state->effects[i].stacks);
    }
    return armor;
}

static wide made_whole(wide amount, enum hit_rounding rounding) {
    const wide one = DECIMAL_ONE * SCALE_EXACT;
    if (rounding == HITS_UNROUNDED || amount == WIDE_MAX)
        return amount;
    wide rest = amount % one;
    bool rises =
        rounding == HITS_ROUND_UP ? rest > 0 : rounding == HITS_ROUND_NEAREST && 2 * rest >= one;
    return wide_add(amount - rest, rises ? one : 0);
}

wide amount_taken(const struct fight *fight, enum side side, wide amount) {
    const struct scenario *scenario = fight->scenario;
    decimal armor = armor_of(fight, side);
    if (armor > 0 && amount != WIDE_MAX)
        amount = wide_max(amount - wide_mul(armor, SCALE_EXACT),
                          wide_min(scenario->chip * SCALE_EXACT, amount));
    amount = changed_by(amount, -scenario_body(scenario, side)->resist);
    for (enum side caster = SIDE_PLAYER; caster <= SIDE_ENEMY; caster++) {
        const struct fighter_state *state = fight_side(fight, caster);
        for (int i = 0; i < state->effect_count; i++)
            amount = changed_by(amount, -lying_on(side, caster,
                                                  running_parts(state, &state->effects[i])->guard,
                                                  state->effects[i].stacks));
    }
    return made_whole(amount, scenario->opposition->rounding);
}

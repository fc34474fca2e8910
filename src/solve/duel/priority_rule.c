#include "solve/duel/priority_rule.h"

#include <math.h>

/* A heal is cast once the player could not take so many more rounds. */
#define ROUNDS_IN_HAND 2.5

/* What the estimates rest on: plain damage for each step of the grid, and the fight's length. */
struct pace {
    const struct instance *instance;
    const struct state *start;
    double rates[SIDE_COUNT], best_hits[SIDE_COUNT];
    double kill_time;
};

static double chance_of(wide chance) {
    return wide_to_double(chance) / (double)CHANCE_ONE;
}

static double hp_of(wide fine) {
    return decimal_to_double(fine / FINE_HP);
}

/* Three totals stand for all. */
static double mean_amount(const struct pace *pace, struct blow blow) {
    int highest = blow_dice(pace->instance, blow).highest;
    wide cap = pace->instance->opposition->hp[blow_target(blow)];
    double sum = 0;
    for (int sixths = 1; sixths < 6; sixths += 2)
        sum += hp_of(wide_min(
            cap, blow_amount(pace->instance, pace->start, blow, (highest * sixths + 3) / 6)));
    return sum / 3;
}

static double mean_damage(const struct pace *pace, enum side side, int skill) {
    const struct extras *extras = skill_extras(instance_side(pace->instance, side), skill);
    double crit = chance_of(extras->crit);
    double hit = (1 - crit) * mean_amount(pace, (struct blow){BLOW_STRIKE, side, skill}) +
                 crit * mean_amount(pace, (struct blow){BLOW_CRITICAL, side, skill});
    return hit * chance_of(extras->accuracy) * wide_to_double(extras->strikes);
}

static double busy_time(const struct instance_skill *skill) {
    return fmax((double)skill_busy(skill), 1e-3);
}

static void measure(struct pace *pace, enum side side) {
    const struct instance_fighter *fighter = instance_side(pace->instance, side);
    for (int i = 0; i < fighter->count; i++) {
        const struct instance_skill *skill = &fighter->skills[i];
        double hit = mean_damage(pace, side, i);
        pace->best_hits[side] = fmax(pace->best_hits[side], hit);
        pace->rates[side] =
            fmax(pace->rates[side], hit / fmax(busy_time(skill), (double)skill->cooldown));
    }
    if (fighter->swing)
        pace->rates[side] +=
            mean_amount(pace, (struct blow){BLOW_AUTO, side, 0}) / (double)fighter->swing;
}

/* What a signed part does for the player's attack, or else for its defence. */
static double offence(decimal part, bool is_of_attacker) {
    return (part > 0) == is_of_attacker ? fabs(decimal_to_double(part)) : 0;
}

static double lasting_worth(const struct pace *pace, int number) {
    const struct instance *instance = pace->instance;
    const struct instance_skill *skill = &instance->player.skills[number];
    if (skill->effect == NONE)
        return 0;
    const struct instance_effect *effect = &instance->opposition->effects[skill->effect];
    const struct effect *parts = effect->parts;
    const struct extras *extras = skill_extras(&instance->player, number);
    double time = fmin((double)skill->duration, pace->kill_time / 2);
    double flat = offence(parts->damage_bonus, true) + offence(parts->armor_bonus, false);
    double rise = offence(parts->buff, true) + offence(parts->guard, false) +
                  flat / fmax(pace->best_hits[SIDE_PLAYER], 1);
    /* Time in which the enemy is held off is time won. */
    double held =
        fmin(1, chance_of(parts->stun) + offence(parts->buff, false) + offence(parts->guard, true));
    double worth =
        (rise + (pace->rates[SIDE_ENEMY] > 0 ? held * 0.9 : 0)) * pace->rates[SIDE_PLAYER] * time;
    if (effect->tick)
        worth += decimal_to_double(parts->dot + parts->poison) *
                 fmax(1, floor(time / (double)effect->tick));
    return worth * chance_of(extras->effect.chance) * chance_of(extras->accuracy);
}

static wide heals_at(const struct pace *pace, int number) {
    const struct instance *instance = pace->instance;
    const struct instance_skill *skill = &instance->player.skills[number];
    const struct effect *parts = &skill_extras(&instance->player, number)->effect;
    wide hp = instance->opposition->hp[SIDE_PLAYER];
    double heal = mean_amount(pace, (struct blow){BLOW_HEAL, SIDE_PLAYER, number});
    if (parts->hot > 0)
        heal += decimal_to_double(parts->hot) * fmin((double)skill->duration, pace->kill_time) /
                (double)instance->opposition->effects[skill->effect].tick;
    double lost = pace->rates[SIDE_ENEMY] * (double)skill_busy(skill);
    bool is_scarce = skill->uses < NEVER || skill->cost.first > 0 || skill->timer != NONE;
    if (hp == NO_LIMIT || heal <= 0 || heal <= lost * (is_scarce ? 0.8 : 1.2))
        return 0;
    double danger = ROUNDS_IN_HAND * fmax(lost, pace->best_hits[SIDE_ENEMY]);
    double share = fmin(danger / hp_of(hp), fmax(0.4, 1 - 0.8 * heal / hp_of(hp)));
    return hp / DECIMAL_ONE * (wide)(fmin(share, 0.9) * (double)DECIMAL_ONE);
}

struct priority_rule priority_rule_new(struct arena *arena, const struct instance *instance) {
    struct pace pace = {instance, .start = state_new(arena, instance)};
    measure(&pace, SIDE_PLAYER);
    measure(&pace, SIDE_ENEMY);
    double hp = decimal_to_double(instance->hp);
    pace.kill_time = pace.rates[SIDE_PLAYER] > 0 ? hp / pace.rates[SIDE_PLAYER] : hp;
    struct skill_worth *worths = ARENA_NEW(arena, struct skill_worth, instance->player.count);
    for (int i = 0; i < instance->player.count; i++)
        worths[i] = (struct skill_worth){mean_damage(&pace, SIDE_PLAYER, i),
                                         lasting_worth(&pace, i), heals_at(&pace, i)};
    /* An opener is worth a share of what it opens. */
    for (int round = 0; round < 3; round++)
        for (int i = 0; i < instance->player.count; i++) {
            int after = instance->player.skills[i].after;
            if (after != NONE && after != i)
                worths[after].direct = fmax(worths[after].direct, 0.7 * worths[i].direct);
        }
    return (struct priority_rule){instance, worths, pace.kill_time};
}

static bool adds_to_effect(const struct instance *instance, const struct state *state,
                           const struct instance_skill *skill) {
    if (skill->effect == NONE)
        return false;
    const struct held_effect *held = &state_turn(instance, state)->effects[skill->effect];
    return held->stacks < instance->opposition->effects[skill->effect].parts->stacks ||
           (held->end <= state->time + skill->cast &&
            held->end < state->time + skill->cast + skill->duration);
}

/* 0 if the skill is not worth casting. */
static double rank_of(const struct priority_rule *rule, const struct state *state, int number,
                      const wide hp[SIDE_COUNT]) {
    const struct instance *instance = rule->instance;
    const struct instance_skill *skill = &instance->player.skills[number];
    const struct skill_worth *worth = &rule->worths[number];
    if (!turn_is_low_enough(instance, SIDE_PLAYER, number, hp))
        return 0;
    bool adds = adds_to_effect(instance, state, skill);
    if (hp[SIDE_PLAYER] <= worth->heals_at &&
        (adds || rolled_most(skill_extras(&instance->player, number)->heal) > 0))
        return INFINITY;
    double sum = worth->direct + (adds ? worth->lasting : 0);
    if (skill->gain > skill->cost.first && state->player.pool < instance->player.pool)
        sum += 1e-9;
    return sum / busy_time(skill);
}

int priority_rule_choose(const struct priority_rule *rule, const struct state *state,
                         const wide hp[SIDE_COUNT]) {
    const struct instance *instance = rule->instance;
    bool is_early = state_turn(instance, state)->phase == PHASE_INSTANTS;
    int best = NONE;
    double best_rank = 0;
    for (int i = 0; i < instance->player.count; i++) {
        if ((!is_early && instance->player.skills[i].cast == 0) ||
            fighter_earliest(&instance->player, &state->player, i, state->time) != state->time)
            continue;
        double rank = rank_of(rule, state, i, hp);
        if (rank > best_rank) {
            best = i;
            best_rank = rank;
        }
    }
    return best != NONE && turn_allows(instance, state, SIDE_PLAYER, best) ? best : NONE;
}

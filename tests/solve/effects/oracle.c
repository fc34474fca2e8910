#include "solve/effects/oracle.h"

#include "support/harness.h"

enum { SKILLS_MAX = 4 };

static decimal some(struct random *random, int low, int high) {
    return random_in(random, low, high) * DECIMAL_ONE;
}

static bool has(struct random *random, enum kit_rule rule, enum kit_rule wanted, int percent) {
    return rule == WITH_ALL ? random_chance(random, percent / 2)
                            : rule == wanted && random_chance(random, percent);
}

static void add_timers(struct random *random, enum kit_rule rule, struct scenario *scenario,
                       int i) {
    struct skill *skill = &scenario->skills[i];
    struct effect *effect = &scenario->effects[i];
    skill->cast = some(random, 0, 2);
    skill->cooldown = random_chance(random, 70) ? some(random, 1, 6) : 0;
    effect->gcd = has(random, rule, WITH_GCD, 80) ? some(random, 1, 2) : 0;
    effect->charges = has(random, rule, WITH_CHARGES, 60) ? 2 : 1;
    if (i > 0 && has(random, rule, WITH_GROUP, 60)) {
        effect->group = scenario->effects[i - 1].group;
        effect->charges = scenario->effects[i - 1].charges;
        skill->cooldown = effect->charges > 1 ? scenario->skills[i - 1].cooldown : skill->cooldown;
    }
    /* Quick casts that take no time would make the plays too many. */
    if (skill->cast + effect->gcd == 0 && skill->cooldown < 3 * DECIMAL_ONE)
        skill->cast = DECIMAL_ONE;
}

static void add_effects(struct random *random, enum kit_rule rule, struct scenario *scenario,
                        int i) {
    struct effect *effect = &scenario->effects[i];
    if (has(random, rule, WITH_DOT, 60)) {
        effect->dot = some(random, 1, 15);
        effect->tick = some(random, 1, 2);
        effect->duration = some(random, 2, 6);
    }
    if (has(random, rule, WITH_BUFF, 60)) {
        bool *boosts = ARENA_NEW(test_arena(), bool, scenario->skill_count + 1);
        for (int source = 0; source <= scenario->skill_count; source++)
            boosts[source] = random_chance(random, 70);
        effect->boosts = boosts;
        effect->buff = some(random, 1, 10) / 10;
        effect->duration = effect->dot > 0 ? effect->duration : some(random, 1, 5);
    }
    if (has(random, rule, WITH_BELOW, 50))
        effect->below = some(random, 2, 8) / 10;
}

static void add_pool(struct random *random, bool refills, struct scenario *scenario) {
    scenario->mana = some(random, 4, 14);
    scenario->start_mana = refills ? some(random, 0, 4) : NO_LIMIT;
    scenario->regen = refills ? some(random, 0, 3) : 0;
    scenario->regen_tick = some(random, 1, 2);
    for (int i = 0; i < scenario->skill_count; i++) {
        struct skill *skill = &scenario->skills[i];
        skill->cost = some(random, 0, 5);
        skill->step = !refills && random_chance(random, 50) ? some(random, 1, 2) : 0;
        skill->max_cost = random_chance(random, 30) ? skill->cost + some(random, 0, 3) : NO_LIMIT;
        skill->uses = !refills && random_chance(random, 40) ? random_in(random, 1, 3) : NO_LIMIT;
        scenario->effects[i].gain = random_chance(random, 40) ? some(random, 1, 5) : 0;
    }
}

struct scenario kit_random(struct random *random, enum kit_rule rule, enum kind kind, int seconds) {
    struct scenario scenario =
        scenario_new(test_arena(), kind, random_int(random, 2, seconds > 8 ? SKILLS_MAX : 3), 1);
    for (int i = 0; i < scenario.skill_count; i++) {
        decimal hit = random_chance(random, 85) ? some(random, 1, 40) : 0;
        scenario.skills[i].hits = ARENA_COPY(test_arena(), decimal, &hit, 1);
        add_timers(random, rule, &scenario, i);
        add_effects(random, rule, &scenario, i);
    }
    for (int i = 1; i < scenario.skill_count; i++) {
        int opener = random_int(random, 0, i - 1);
        if (has(random, rule, WITH_AFTER, 70) &&
            (scenario.effects[opener].gcd > 0 || !scenario_has_gcd(&scenario)))
            scenario.effects[i].after = opener;
    }
    if (has(random, rule, WITH_RESOURCE, 100))
        add_pool(random, true, &scenario);
    else if (has(random, rule, WITH_COSTS, 100))
        add_pool(random, false, &scenario);
    scenario.auto_damage = has(random, rule, WITH_AUTO, 100) ? some(random, 1, 12) : 0;
    scenario.swing = some(random, 1, 3);
    scenario.targets[0].armor = random_chance(random, 25) ? some(random, 1, 8) : 0;
    if (kind_kills(kind))
        scenario.targets[0].hp = some(random, 5, 16 * seconds);
    else
        scenario.time = seconds * DECIMAL_ONE;
    return scenario;
}

struct fight {
    const struct scenario *scenario;
    decimal now, limit, dealt, pool, gcd_end;
    int latest;
    struct {
        wide stock, casts;
        decimal recharged, buff_end, dot_start, dot_end, dot_worth;
    } skills[SKILLS_MAX];
};

/* The random numbers are round enough for no product to need rounding. */
static decimal hit(const struct fight *fight, int source, decimal damage) {
    const struct scenario *scenario = fight->scenario;
    for (int i = 0; i < scenario->skill_count; i++)
        if (fight->now <= fight->skills[i].buff_end && scenario->effects[i].boosts[source])
            damage = damage * (DECIMAL_ONE + scenario->effects[i].buff) / DECIMAL_ONE;
    return wide_max(0, damage - scenario->targets[0].armor);
}

static void pass_second(struct fight *fight) {
    const struct scenario *scenario = fight->scenario;
    fight->now += DECIMAL_ONE;
    if (fight->now % scenario->regen_tick == 0)
        fight->pool = wide_min(fight->pool + scenario->regen, scenario->mana);
    if (fight->now % scenario->swing == 0)
        fight->dealt += hit(fight, scenario->skill_count, scenario->auto_damage);
    for (int i = 0; i < scenario->skill_count; i++) {
        if (fight->skills[i].stock < scenario->effects[i].charges &&
            fight->skills[i].recharged == fight->now) {
            fight->skills[i].stock++;
            fight->skills[i].recharged += scenario->skills[i].cooldown;
        }
        if (fight->now <= fight->skills[i].dot_end &&
            (fight->now - fight->skills[i].dot_start) % scenario->effects[i].tick == 0)
            fight->dealt += fight->skills[i].dot_worth;
    }
}

static bool start_cast(struct fight *fight, int i) {
    const struct scenario *scenario = fight->scenario;
    const struct skill *skill = &scenario->skills[i];
    const struct effect *effect = &scenario->effects[i];
    decimal hp = scenario->targets[0].hp;
    decimal cost = wide_min(skill->cost + skill->step * fight->skills[i].casts, skill->max_cost);
    bool is_low = effect->below >= DECIMAL_ONE ||
                  (hp != NO_LIMIT && (hp - fight->dealt) * DECIMAL_ONE <= hp * effect->below);
    if (fight->skills[effect->group].stock == 0 ||
        (effect->gcd > 0 && fight->now < fight->gcd_end) || cost > fight->pool ||
        fight->skills[i].casts++ >= skill->uses || !is_low ||
        (effect->after >= 0 && effect->after != fight->latest) ||
        fight->now + skill->cast > fight->limit)
        return false;
    if (skill->cooldown > 0 && fight->skills[effect->group].stock-- == effect->charges)
        fight->skills[effect->group].recharged = fight->now + skill->cooldown;
    fight->gcd_end = effect->gcd > 0 ? fight->now + effect->gcd : fight->gcd_end;
    fight->latest = effect->gcd > 0 || !scenario_has_gcd(scenario) ? i : fight->latest;
    fight->pool -= cost;
    return true;
}

static void end_cast(struct fight *fight, int i) {
    const struct effect *effect = &fight->scenario->effects[i];
    fight->dealt += hit(fight, i, fight->scenario->skills[i].hits[0]);
    fight->pool = wide_min(fight->pool + effect->gain, fight->scenario->mana);
    if (effect->dot > 0) {
        fight->skills[i].dot_worth = hit(fight, i, effect->dot);
        fight->skills[i].dot_start = fight->now;
        fight->skills[i].dot_end = fight->now + effect->duration;
    }
    if (effect->buff > 0)
        fight->skills[i].buff_end = fight->now + effect->duration;
}

/* The least is the best: the time of the kill, or the damage negated. */
static decimal best_from(struct fight fight) {
    const struct scenario *scenario = fight.scenario;
    if (fight.dealt >= scenario->targets[0].hp)
        return fight.now;
    decimal best = kind_kills(scenario->kind) ? NO_LIMIT : -fight.dealt;
    for (int i = 0; i < scenario->skill_count; i++) {
        struct fight next = fight;
        if (!start_cast(&next, i))
            continue;
        while (next.now < fight.now + scenario->skills[i].cast)
            pass_second(&next);
        end_cast(&next, i);
        best = wide_min(best, best_from(next));
    }
    if (fight.now == fight.limit)
        return best;
    pass_second(&fight);
    return wide_min(best, best_from(fight));
}

decimal kit_oracle(const struct scenario *scenario, int seconds) {
    struct fight fight = {
        scenario, .limit = seconds * DECIMAL_ONE, .latest = -1,
        .pool = wide_min(scenario->start_mana, wide_min(scenario->mana, DECIMAL_VALUE_MAX))};
    for (int i = 0; i < scenario->skill_count; i++) {
        fight.skills[i].stock = scenario->effects[i].charges;
        fight.skills[i].buff_end = -1;
    }
    return kind_kills(scenario->kind) ? best_from(fight) : -best_from(fight);
}

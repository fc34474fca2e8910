#include "solve/search/oracle.h"

#include "rules/column_values.h"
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
    struct skill *skill = &scenario->player.skills[i];
    struct extras *extras = &scenario->player.extras[i];
    skill->cast = some(random, 0, 2);
    skill->cooldown = random_chance(random, 70) ? some(random, 1, 6) : 0;
    extras->gcd = has(random, rule, WITH_GCD, 80) ? some(random, 1, 2) : 0;
    extras->charges = has(random, rule, WITH_CHARGES, 60) ? 2 : 1;
    if (i > 0 && has(random, rule, WITH_GROUP, 60)) {
        extras->group = fighter_timer_of(&scenario->player, i - 1);
        extras->charges = scenario->player.extras[i - 1].charges;
        skill->cooldown =
            extras->charges > 1 ? scenario->player.skills[i - 1].cooldown : skill->cooldown;
    }
    /* Quick casts that take no time would make the plays too many. */
    if (skill->cast + extras->gcd == 0 && skill->cooldown < 3 * DECIMAL_ONE)
        skill->cast = DECIMAL_ONE;
}

static void add_effects(struct random *random, enum kit_rule rule, struct scenario *scenario,
                        int i) {
    struct extras *extras = &scenario->player.extras[i];
    if (has(random, rule, WITH_DOT, 60)) {
        extras->effect.dot = some(random, 1, 15);
        extras->effect.tick = some(random, 1, 2);
        extras->effect.duration = some(random, 2, 6);
    }
    if (has(random, rule, WITH_BUFF, 60)) {
        bool *boosts = ARENA_NEW(test_arena(), bool, scenario->player.skill_count + 1);
        for (int source = 0; source <= scenario->player.skill_count; source++)
            boosts[source] = random_chance(random, 70);
        extras->effect.boosts = boosts;
        extras->effect.buff = some(random, 1, 10) / 10;
        extras->effect.duration =
            extras->effect.dot > 0 ? extras->effect.duration : some(random, 1, 5);
    }
    if (has(random, rule, WITH_BELOW, 50))
        extras->below = some(random, 2, 8) / 10;
}

static void add_pool(struct random *random, bool refills, struct scenario *scenario) {
    scenario->player.mana = some(random, 4, 14);
    scenario->player.start_mana = refills ? some(random, 0, 4) : NO_LIMIT;
    scenario->player.regen = refills ? some(random, 0, 3) : 0;
    scenario->player.regen_tick = some(random, 1, 2);
    for (int i = 0; i < scenario->player.skill_count; i++) {
        struct skill *skill = &scenario->player.skills[i];
        skill->cost = some(random, 0, 5);
        skill->step = !refills && random_chance(random, 50) ? some(random, 1, 2) : 0;
        skill->max_cost = random_chance(random, 30) ? skill->cost + some(random, 0, 3) : NO_LIMIT;
        skill->uses = !refills && random_chance(random, 40) ? random_in(random, 1, 3) : NO_LIMIT;
        scenario->player.extras[i].gain = random_chance(random, 40) ? some(random, 1, 5) : 0;
    }
}

struct scenario kit_random(struct random *random, enum kit_rule rule, enum kind kind, int seconds) {
    struct scenario scenario =
        scenario_new(test_arena(), kind, random_int(random, 2, seconds > 8 ? SKILLS_MAX : 3), 1);
    for (int i = 0; i < scenario.player.skill_count; i++) {
        decimal hit = random_chance(random, 85) ? some(random, 1, 40) : 0;
        scenario.player.skills[i].hits = ARENA_COPY(test_arena(), decimal, &hit, 1);
        add_timers(random, rule, &scenario, i);
        add_effects(random, rule, &scenario, i);
    }
    for (int i = 1; i < scenario.player.skill_count; i++) {
        int opener = random_int(random, 0, i - 1);
        if (has(random, rule, WITH_AFTER, 70) &&
            (scenario.player.extras[opener].gcd > 0 || !fighter_has_gcd(&scenario.player)))
            scenario.player.extras[i].after = opener;
    }
    if (has(random, rule, WITH_RESOURCE, 100))
        add_pool(random, true, &scenario);
    else if (has(random, rule, WITH_COSTS, 100))
        add_pool(random, false, &scenario);
    scenario.player.auto_damage = has(random, rule, WITH_AUTO, 100) ? some(random, 1, 12) : 0;
    scenario.player.swing = some(random, 1, 3);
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
    for (int i = 0; i < scenario->player.skill_count; i++)
        if (fight->now <= fight->skills[i].buff_end &&
            scenario->player.extras[i].effect.boosts[source])
            damage = damage * (DECIMAL_ONE + scenario->player.extras[i].effect.buff) / DECIMAL_ONE;
    return wide_max(0, damage - scenario->targets[0].armor);
}

static void pass_second(struct fight *fight) {
    const struct scenario *scenario = fight->scenario;
    fight->now += DECIMAL_ONE;
    if (fight->now % scenario->player.regen_tick == 0)
        fight->pool = wide_min(fight->pool + scenario->player.regen, scenario->player.mana);
    if (fight->now % scenario->player.swing == 0)
        fight->dealt += hit(fight, scenario->player.skill_count, scenario->player.auto_damage);
    for (int i = 0; i < scenario->player.skill_count; i++) {
        if (fight->skills[i].stock < scenario->player.extras[i].charges &&
            fight->skills[i].recharged == fight->now) {
            fight->skills[i].stock++;
            fight->skills[i].recharged += scenario->player.skills[i].cooldown;
        }
        if (fight->now <= fight->skills[i].dot_end &&
            (fight->now - fight->skills[i].dot_start) % scenario->player.extras[i].effect.tick == 0)
            fight->dealt += fight->skills[i].dot_worth;
    }
}

static bool start_cast(struct fight *fight, int i) {
    const struct scenario *scenario = fight->scenario;
    const struct skill *skill = &scenario->player.skills[i];
    const struct extras *extras = &scenario->player.extras[i];
    decimal hp = scenario->targets[0].hp;
    decimal cost = wide_min(skill->cost + skill->step * fight->skills[i].casts, skill->max_cost);
    bool is_low = extras->below >= DECIMAL_ONE ||
                  (hp != NO_LIMIT && (hp - fight->dealt) * DECIMAL_ONE <= hp * extras->below);
    if (fight->skills[fighter_timer_of(&fight->scenario->player, i)].stock == 0 ||
        (extras->gcd > 0 && fight->now < fight->gcd_end) || cost > fight->pool ||
        fight->skills[i].casts++ >= skill->uses || !is_low ||
        (extras->after >= 0 && extras->after != fight->latest) ||
        fight->now + skill->cast > fight->limit)
        return false;
    if (skill->cooldown > 0 &&
        fight->skills[fighter_timer_of(&fight->scenario->player, i)].stock-- == extras->charges)
        fight->skills[fighter_timer_of(&fight->scenario->player, i)].recharged =
            fight->now + skill->cooldown;
    fight->gcd_end = extras->gcd > 0 ? fight->now + extras->gcd : fight->gcd_end;
    fight->latest = extras->gcd > 0 || !fighter_has_gcd(&scenario->player) ? i : fight->latest;
    fight->pool -= cost;
    return true;
}

static void end_cast(struct fight *fight, int i) {
    const struct extras *extras = &fight->scenario->player.extras[i];
    fight->dealt += hit(fight, i, fight->scenario->player.skills[i].hits[0]);
    fight->pool = wide_min(fight->pool + extras->gain, fight->scenario->player.mana);
    if (extras->effect.dot > 0) {
        fight->skills[i].dot_worth = hit(fight, i, extras->effect.dot);
        fight->skills[i].dot_start = fight->now;
        fight->skills[i].dot_end = fight->now + extras->effect.duration;
    }
    if (extras->effect.buff > 0)
        fight->skills[i].buff_end = fight->now + extras->effect.duration;
}

/* The least is the best: the time of the kill, or the damage negated. */
static decimal best_from(struct fight fight) {
    const struct scenario *scenario = fight.scenario;
    if (fight.dealt >= scenario->targets[0].hp)
        return fight.now;
    decimal best = kind_kills(scenario->kind) ? NO_LIMIT : -fight.dealt;
    for (int i = 0; i < scenario->player.skill_count; i++) {
        struct fight next = fight;
        if (!start_cast(&next, i))
            continue;
        while (next.now < fight.now + scenario->player.skills[i].cast)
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
    struct fight fight = {scenario, .limit = seconds * DECIMAL_ONE, .latest = -1,
                          .pool = wide_min(scenario->player.start_mana,
                                           wide_min(scenario->player.mana, DECIMAL_VALUE_MAX))};
    for (int i = 0; i < scenario->player.skill_count; i++) {
        fight.skills[i].stock = scenario->player.extras[i].charges;
        fight.skills[i].buff_end = -1;
    }
    return kind_kills(scenario->kind) ? best_from(fight) : -best_from(fight);
}

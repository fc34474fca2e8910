#include "rules/simulate.h"

struct simulation {
    struct fight fight;
    const decimal *typical_hits;
    int steps; /* casts and waits so far */
};

static struct verdict fault_of(enum fault fault, decimal amount) {
    return (struct verdict){.fault = fault, .amount = amount};
}

/* Runs until the first moment at which the skill may start. */
static struct verdict wait_for(struct fight *fight, int skill) {
    struct earliest earliest = fight_earliest(fight, skill);
    if (earliest.fault == FAULT_USES || earliest.fault == FAULT_COMBO)
        return fault_of(earliest.fault, 0);
    fight_advance(fight, earliest.time);
    if (fight_is_won(fight))
        return fault_of(FAULT_DEAD_TARGET, 0);
    if (earliest.fault == FAULT_UNAFFORDABLE)
        return fault_of(earliest.fault, fight_cost(fight, skill));
    if (earliest.fault != FAULT_NONE)
        return fault_of(earliest.fault, 0);
    if (fight->player.dealt < earliest.dealt && !fight_advance_until_dealt(fight, earliest.dealt))
        return fault_of(FAULT_HP_TOO_HIGH, 0);
    return fault_of(fight_is_won(fight) ? FAULT_DEAD_TARGET : FAULT_NONE, 0);
}

/* Returns the cast's own damage. */
static decimal land(struct simulation *simulation, int skill) {
    struct fight *fight = &simulation->fight;
    if (kind_scores_plans(fight->scenario->kind))
        return fight_land(fight, skill, (struct cast_outcome){0});
    decimal damage = simulation->typical_hits ? simulation->typical_hits[skill] : 0;
    fight_land_hit(fight, skill, damage);
    return damage;
}

static struct verdict play_step(struct simulation *simulation, const struct plan_item *item) {
    struct fight *fight = &simulation->fight;
    struct trace_step step = {.item = item};
    bool casts = !plan_is_wait(item);
    if (casts) {
        struct verdict verdict = wait_for(fight, item->skill);
        if (verdict.fault != FAULT_NONE)
            return verdict;
        step.cost = fight_cost(fight, item->skill);
    }
    step.start = fight->now;
    decimal end =
        fight->now + (casts ? fight->player.fighter->skills[item->skill].cast : item->wait);
    if (end > fight->scenario->time)
        return fault_of(FAULT_LATE, end);
    if (casts)
        fight_start(fight, item->skill);
    fight_advance(fight, end);
    if (fight->now > FIGHT_TIME_MAX)
        return fault_of(FAULT_TOO_LONG, 0);
    /* A cast that is under way when a tick or an auto kills lands on nothing. */
    if (casts && fight->now == end)
        step.damage = land(simulation, item->skill);
    step.end = fight->now;
    step.dealt = fight->player.dealt;
    step.pool = fight->player.pool;
    trace_add_step(fight->trace, step);
    return fault_of(FAULT_NONE, 0);
}

static struct verdict play(struct simulation *simulation, const struct plan *plan) {
    for (int i = 0; i < plan->length; i++) {
        const struct plan_item *item = &plan->items[i];
        for (wide left = item->count; left > 0; left--) {
            if (!plan_is_group(item) && ++simulation->steps > FIGHT_STEPS_MAX)
                return fault_of(FAULT_TOO_LONG, 0);
            struct verdict verdict =
                plan_is_group(item) ? play(simulation, &item->group) : play_step(simulation, item);
            if (verdict.fault == FAULT_NONE)
                continue;
            if (!verdict.step && verdict.fault != FAULT_TOO_LONG) {
                verdict.cast = simulation->steps;
                verdict.step = item;
            }
            return verdict;
        }
    }
    return fault_of(FAULT_NONE, 0);
}

/* Lets the ticks and autos go on after the last step, and scores the fight. */
static struct verdict play_out(struct fight *fight) {
    if (!kind_kills(fight->scenario->kind)) {
        fight_advance(fight, fight->scenario->time);
        if (fight->player.dealt > DECIMAL_TOTAL_MAX)
            return fault_of(FAULT_TOO_LARGE, 0);
        return (struct verdict){.score = fight->player.dealt};
    }
    if (!fight_advance_until_dealt(fight, fight->target_hp))
        return fault_of(FAULT_SURVIVOR, fight->target_hp - fight->player.dealt);
    if (fight->now > FIGHT_TIME_MAX)
        return fault_of(FAULT_TOO_LONG, 0);
    return (struct verdict){.score = fight->now};
}

struct verdict simulate(struct arena *arena, const struct scenario *scenario,
                        const decimal *typical_hits, const struct plan *plan, struct trace *trace) {
    struct simulation simulation = {.fight = fight_new(arena, scenario, SCALE_ROUNDED, trace),
                                    .typical_hits = typical_hits};
    struct fight *fight = &simulation.fight;
    struct verdict verdict = play(&simulation, plan);
    if (trace)
        trace->steps_end = fight->now;
    if (verdict.fault == FAULT_NONE && kind_scores_plans(scenario->kind))
        verdict = play_out(fight);
    if (trace)
        trace_finish(trace, fight->now, fight->player.dealt);
    return verdict;
}

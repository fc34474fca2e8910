#include "rules/simulate.h"

#include "rules/simulate_time.h"

static struct verdict fault_of(enum fault fault, decimal amount) {
    return (struct verdict){.fault = fault, .amount = amount};
}

static struct simulation simulation_new(struct arena *arena, const struct scenario *scenario,
                                        struct trace *trace) {
    int skills = scenario->player.skill_count;
    struct simulation fight = {
        .arena = arena,
        .scenario = scenario,
        .pool = scenario->player.mana == NO_LIMIT
                    ? 0
                    : wide_min(scenario->player.start_mana, scenario->player.mana),
        .latest = -1,
        .has_gcd = fighter_has_gcd(&scenario->player),
        .skills = ARENA_NEW(arena, struct simulated_skill, skills),
        .sources = ARENA_ZERO(arena, struct trace_source, skills + 1),
        .trace = trace,
    };
    for (int i = 0; i < skills; i++)
        fight.skills[i] = (struct simulated_skill){.buff_end = -1};
    if (trace)
        *trace = (struct trace){.sources = fight.sources};
    simulation_note_level(&fight);
    return fight;
}

static struct verdict wait_for_resource(struct simulation *fight, decimal cost) {
    const struct scenario *scenario = fight->scenario;
    if (scenario->player.mana == NO_LIMIT || fight->pool >= cost || simulation_is_won(fight))
        return fault_of(FAULT_NONE, 0);
    if (cost > scenario->player.mana || scenario->player.regen == 0)
        return fault_of(FAULT_UNAFFORDABLE, cost);
    wide credits = wide_div(fight->now, scenario->player.regen_tick) +
                   wide_div_up(cost - fight->pool, scenario->player.regen);
    simulation_run_until(
        fight, wide_min(wide_mul(credits, scenario->player.regen_tick), DECIMAL_TOTAL_MAX));
    return fault_of(FAULT_NONE, 0);
}

/* False if the HP left never falls to `below`. */
static bool wait_for_hp(struct simulation *fight, decimal below) {
    if (below >= DECIMAL_ONE)
        return true;
    decimal hp = fight->scenario->targets[0].hp;
    return kind_kills(fight->scenario->kind) &&
           simulation_run_until_dealt(fight, hp - wide_div(hp * below, DECIMAL_ONE));
}

/* Runs until the first moment at which the skill may start. */
static struct verdict wait_for(struct simulation *fight, int index, decimal cost) {
    const struct skill *skill = &fight->scenario->player.skills[index];
    const struct extras *extras = &fight->scenario->player.extras[index];
    if (fight->sources[index].casts >= skill->uses)
        return fault_of(FAULT_USES, 0);
    if (extras->after >= 0 && extras->after != fight->latest)
        return fault_of(FAULT_COMBO, 0);
    simulation_run_until(
        fight, fight->skills[fighter_timer_of(&fight->scenario->player, index)].restocked -
                   wide_mul(extras->charges - 1, skill->cooldown));
    if (extras->gcd > 0)
        simulation_run_until(fight, fight->gcd_end);
    struct verdict verdict = wait_for_resource(fight, cost);
    if (verdict.fault != FAULT_NONE)
        return verdict;
    if (!wait_for_hp(fight, extras->below))
        return fault_of(FAULT_HP_TOO_HIGH, 0);
    return fault_of(simulation_is_won(fight) ? FAULT_DEAD_TARGET : FAULT_NONE, 0);
}

/* Adds a span that starts now, and returns its number. */
static int add_span(struct simulation *fight, struct trace_span span) {
    struct trace *trace = fight->trace;
    span.start = fight->now;
    trace->spans = simulation_make_room(fight->arena, trace->spans, trace->span_count, sizeof span);
    trace->spans[trace->span_count] = span;
    return trace->span_count++;
}

static void apply_dot(struct simulation *fight, int index) {
    const struct extras *extras = &fight->scenario->player.extras[index];
    struct simulated_skill *state = &fight->skills[index];
    if (fight->trace && state->dot_end > fight->now)
        fight->trace->spans[state->dot_span].end = fight->now;
    state->dot_start = fight->now;
    state->dot_end =
        fight->now + wide_div(extras->effect.duration, extras->effect.tick) * extras->effect.tick;
    state->dot_worth = simulation_hit(fight, index, extras->effect.dot, fight->now);
    struct trace_span span = {
        .skill = index, .is_dot = true, .end = state->dot_end, .worth = state->dot_worth};
    if (fight->trace)
        state->dot_span = add_span(fight, span);
}

static void apply_buff(struct simulation *fight, int index) {
    struct simulated_skill *state = &fight->skills[index];
    if (fight->trace && state->buff_end < fight->now)
        state->buff_span = add_span(fight, (struct trace_span){.skill = index});
    state->buff_end = fight->now + fight->scenario->player.extras[index].effect.duration;
    if (fight->trace)
        fight->trace->spans[state->buff_span].end = state->buff_end;
}

static void start_cast(struct simulation *fight, int index, decimal cost) {
    const struct extras *extras = &fight->scenario->player.extras[index];
    decimal *restocked =
        &fight->skills[fighter_timer_of(&fight->scenario->player, index)].restocked;
    *restocked = wide_max(*restocked, fight->now) + fight->scenario->player.skills[index].cooldown;
    if (extras->gcd > 0)
        fight->gcd_end = fight->now + extras->gcd;
    if (extras->gcd > 0 || !fight->has_gcd)
        fight->latest = index;
    fight->sources[index].casts++;
    fight->sources[index].spent += cost;
    simulation_credit(fight, -cost);
    simulation_note_level(fight);
}

/* Returns the cast's own damage. */
static decimal end_cast(struct simulation *fight, int index) {
    const struct extras *extras = &fight->scenario->player.extras[index];
    decimal damage =
        simulation_hit(fight, index, fight->scenario->player.skills[index].hits[0], fight->now);
    fight->dealt = wide_add(fight->dealt, damage);
    fight->sources[index].direct = wide_add(fight->sources[index].direct, damage);
    simulation_credit(fight, extras->gain);
    if (extras->effect.dot > 0)
        apply_dot(fight, index);
    if (extras->effect.buff > 0)
        apply_buff(fight, index);
    simulation_note_level(fight);
    return damage;
}

static struct verdict play_step(struct simulation *fight, const struct plan_item *item) {
    const struct skill *skill = &fight->scenario->player.skills[item->skill];
    struct trace_step step = {.item = item};
    bool casts = !plan_is_wait(item);
    if (casts) {
        wide earlier = fight->sources[item->skill].casts;
        step.cost = wide_min(skill->cost + skill->step * earlier, skill->max_cost);
        struct verdict verdict = wait_for(fight, item->skill, step.cost);
        if (verdict.fault != FAULT_NONE)
            return verdict;
    }
    step.start = fight->now;
    decimal end = fight->now + (casts ? skill->cast : item->wait);
    if (end > fight->scenario->time)
        return fault_of(FAULT_LATE, end);
    if (casts)
        start_cast(fight, item->skill, step.cost);
    simulation_run_until(fight, end);
    if (fight->now > FIGHT_TIME_MAX)
        return fault_of(FAULT_TOO_LONG, 0);
    /* A cast that is under way when a tick or an auto kills lands on nothing. */
    if (casts && fight->now == end)
        step.damage = end_cast(fight, item->skill);
    step.end = fight->now;
    step.dealt = fight->dealt;
    step.pool = fight->pool;
    struct trace *trace = fight->trace;
    if (trace) {
        trace->steps =
            simulation_make_room(fight->arena, trace->steps, trace->step_count, sizeof step);
        trace->steps[trace->step_count++] = step;
    }
    return fault_of(FAULT_NONE, 0);
}

static struct verdict play(struct simulation *fight, const struct plan *plan) {
    for (int i = 0; i < plan->length; i++) {
        const struct plan_item *item = &plan->items[i];
        for (wide left = item->count; left > 0; left--) {
            if (!plan_is_group(item) && ++fight->steps > FIGHT_STEPS_MAX)
                return fault_of(FAULT_TOO_LONG, 0);
            struct verdict verdict =
                plan_is_group(item) ? play(fight, &item->group) : play_step(fight, item);
            if (verdict.fault == FAULT_NONE)
                continue;
            if (!verdict.step && verdict.fault != FAULT_TOO_LONG) {
                verdict.cast = fight->steps;
                verdict.step = item;
            }
            return verdict;
        }
    }
    return fault_of(FAULT_NONE, 0);
}

/* Lets the ticks and autos go on after the last step, and scores the fight. */
static struct verdict play_out(struct simulation *fight) {
    const struct scenario *scenario = fight->scenario;
    decimal hp = scenario->targets[0].hp;
    bool kills = kind_kills(scenario->kind);
    if (!kills)
        simulation_run_until(fight, scenario->time);
    else if (!simulation_run_until_dealt(fight, hp))
        return fault_of(FAULT_SURVIVOR, hp - fight->dealt);
    if (kills && fight->now > FIGHT_TIME_MAX)
        return fault_of(FAULT_TOO_LONG, 0);
    if (!kills && fight->dealt > DECIMAL_TOTAL_MAX)
        return fault_of(FAULT_TOO_LARGE, 0);
    return (struct verdict){.score = kills ? fight->now : fight->dealt};
}

struct verdict simulate(struct arena *arena, const struct scenario *scenario,
                        const struct plan *plan, struct trace *trace) {
    struct simulation fight = simulation_new(arena, scenario, trace);
    struct verdict verdict = play(&fight, plan);
    if (verdict.fault == FAULT_NONE)
        verdict = play_out(&fight);
    if (trace) {
        trace->end = fight.now;
        trace->dealt = fight.dealt;
        for (int i = 0; i < trace->span_count; i++)
            trace->spans[i].end = wide_min(trace->spans[i].end, fight.now);
    }
    return verdict;
}

bool simulate_tally(struct arena *arena, const struct scenario *scenario, const struct plan *plan,
                    struct tally *tally) {
    struct simulation fight = simulation_new(arena, scenario, NULL);
    enum fault fault = play(&fight, plan).fault;
    tally->time = fight.now;
    if (fault == FAULT_NONE)
        fault = play_out(&fight).fault;
    for (int i = 0; i < scenario->player.skill_count; i++) {
        const struct trace_source *source = &fight.sources[i];
        tally->skill_casts[i] = source->casts;
        tally->skill_damage[i] = wide_add(source->direct, source->over_time);
        tally->casts += source->casts;
        tally->spent += source->spent;
    }
    tally->taken[0] = fight.dealt;
    return fault != FAULT_TOO_LONG;
}

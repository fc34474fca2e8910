#include "solve/model/state.h"

#include <assert.h>

static struct running_dot *dots_of(const struct instance *instance, struct state *state) {
    return (void *)(state->timers + ((size_t)instance->timer_count + 1) / 2 * 2);
}

void state_reset(const struct instance *instance, struct state *state) {
    memset(state, 0, instance->state_size);
    state->pool = instance->start_pool;
    state->opener = NONE;
    for (int buff = 0; buff < instance->buff_count; buff++)
        state->timers[instance->first_buff + buff] = -1;
    for (int dot = 0; dot < instance->dot_count; dot++)
        dots_of(instance, state)[dot].next = 1;
}

struct state *state_new(struct arena *arena, const struct instance *instance) {
    struct state *state = arena_take(arena, 1, instance->state_size);
    state_reset(instance, state);
    return state;
}

/* Until a buff ends, each swing is worth the same. */
static wide autos_by(const struct instance *instance, const struct state *state, int64_t time) {
    const int64_t *ends = state->timers + instance->first_buff;
    wide damage = 0;
    for (int64_t swing = (state->time / instance->swing + 1) * instance->swing; swing <= time;) {
        int64_t stop = time;
        for (int buff = 0; buff < instance->buff_count; buff++)
            stop = ends[buff] >= swing ? time_min(stop, ends[buff]) : stop;
        int64_t count = stop - swing < instance->swing ? 1 : (stop - swing) / instance->swing + 1;
        damage = wide_add(
            damage, wide_mul(instance_hit(instance, instance->count, false, ends, swing), count));
        swing += count * instance->swing;
    }
    return damage;
}

wide state_dealt_by(const struct instance *instance, const struct state *state, int64_t time) {
    const struct running_dot *dots = state_dots(instance, state);
    wide dealt =
        instance->swing ? wide_add(state->dealt, autos_by(instance, state, time)) : state->dealt;
    for (int dot = 0; dot < instance->dot_count; dot++) {
        int64_t ticks = dot_ticks_by(&dots[dot], instance->skills[instance->dots[dot]].tick, time);
        dealt = wide_add(dealt, wide_mul(dots[dot].worth, ticks));
    }
    return dealt;
}

int64_t state_time_of(const struct instance *instance, const struct state *state, wide total,
                      int64_t limit) {
    if (state->time > limit || state_dealt_by(instance, state, limit) < total)
        return NEVER;
    int64_t early = state->dealt >= total ? limit = state->time : state->time;
    while (limit - early > 1) {
        int64_t middle = early + (limit - early) / 2;
        *(state_dealt_by(instance, state, middle) >= total ? &limit : &early) = middle;
    }
    return limit;
}

static wide cost_of(const struct state *state, const struct instance_skill *skill) {
    return skill->cost.step == 0 || skill->counter == NONE
               ? skill->cost.first
               : cost_next(skill->cost, state->timers[skill->counter]);
}

int64_t state_earliest(const struct instance *instance, const struct state *state, int skill,
                       int64_t limit) {
    const struct instance_skill *spec = &instance->skills[skill];
    int64_t start = state_ready(state, spec);
    if (start > limit || (spec->counter != NONE && state->timers[spec->counter] >= spec->uses))
        return NEVER;
    wide cost = cost_of(state, spec);
    if (cost > state->pool) {
        if (cost > instance->pool || instance->regen == 0)
            return NEVER;
        wide credits =
            state->time / instance->regen_tick + wide_div_up(cost - state->pool, instance->regen);
        start = time_max(start, (int64_t)wide_min(wide_mul(credits, instance->regen_tick), NEVER));
    }
    if (state->dealt < spec->opens_at)
        start = time_max(start, state_time_of(instance, state, spec->opens_at, limit));
    return start + spec->cast <= limit ? start : NEVER;
}

void state_wait(const struct instance *instance, struct state *state, int64_t until) {
    assert(until >= state->time);
    if (until == state->time)
        return;
    if (instance->swing)
        state->dealt = wide_add(state->dealt, autos_by(instance, state, until));
    for (int number = 0; number < instance->dot_count; number++) {
        struct running_dot *dot = &dots_of(instance, state)[number];
        int64_t tick = instance->skills[instance->dots[number]].tick;
        int64_t ticks = dot_ticks_by(dot, tick, until);
        state->dealt = wide_add(state->dealt, wide_mul(dot->worth, ticks));
        dot->next += ticks * tick;
    }
    if (instance->regen_tick && state->pool < instance->pool) {
        int64_t credits = until / instance->regen_tick - state->time / instance->regen_tick;
        state->pool = wide_min(state->pool + wide_mul(instance->regen, credits), instance->pool);
    }
    state->time = until;
}

void state_cast(const struct instance *instance, struct state *state, int number, int64_t start) {
    const struct instance_skill *skill = &instance->skills[number];
    int64_t *timers = state->timers;
    int64_t end = start + skill->cast;
    state_wait(instance, state, start);
    state->pool -= cost_of(state, skill);
    assert(state->pool >= 0 && state_ready(state, skill) == start);
    if (skill->timer != NONE)
        timers[skill->timer] = time_max(timers[skill->timer], start) + skill->cooldown;
    if (skill->gcd > 0)
        timers[GCD_TIMER] = start + skill->gcd;
    if (skill->counter != NONE)
        timers[skill->counter] = time_min(timers[skill->counter] + 1, skill->counted);
    if (skill->is_seen)
        state->opener = skill->is_opener ? number : NONE;
    state_wait(instance, state, end);

    int64_t *buff_ends = timers + instance->first_buff;
    state->dealt = wide_add(state->dealt, instance_hit(instance, number, false, buff_ends, end));
    state->pool = wide_min(state->pool + skill->gain, instance->pool);
    if (skill->dot != NONE) {
        wide worth = instance_hit(instance, number, true, buff_ends, end);
        if (instance->folds_dots)
            state->dealt = wide_add(state->dealt, wide_mul(worth, skill->ticks));
        else
            dots_of(instance, state)[skill->dot] =
                (struct running_dot){worth, end + skill->tick, end + skill->ticks * skill->tick};
    }
    if (skill->buff != NONE)
        buff_ends[skill->buff] = end + skill->duration;
}

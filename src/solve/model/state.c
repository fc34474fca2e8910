#include "solve/model/state.h"

#include <assert.h>

static struct running_dot *dots_of(const struct instance *instance, struct state *state) {
    return (void *)((char *)&state->player + fighter_dots_offset(&instance->player));
}

void state_reset(const struct instance *instance, struct state *state) {
    memset(state, 0, instance->state_size);
    state->player.pool = instance->player.start_pool;
    state->player.opener = NONE;
    for (int buff = 0; buff < instance->player.buff_count; buff++)
        state->player.timers[instance->player.first_buff + buff] = -1;
    for (int dot = 0; dot < instance->player.dot_count; dot++)
        dots_of(instance, state)[dot].next = 1;
}

struct state *state_new(struct arena *arena, const struct instance *instance) {
    struct state *state = arena_take(arena, 1, instance->state_size);
    state_reset(instance, state);
    return state;
}

/* Until a buff ends, each swing is worth the same. */
static wide autos_by(const struct instance *instance, const struct state *state, int64_t time) {
    const int64_t *ends = state->player.timers + instance->player.first_buff;
    wide damage = 0;
    for (int64_t swing = (state->time / instance->player.swing + 1) * instance->player.swing;
         swing <= time;) {
        int64_t stop = time;
        for (int buff = 0; buff < instance->player.buff_count; buff++)
            if (ends[buff] >= swing)
                stop = time_min(stop, ends[buff]);
        int64_t count =
            stop - swing < instance->player.swing ? 1 : (stop - swing) / instance->player.swing + 1;
        damage = wide_add(
            damage,
            wide_mul(instance_hit(instance, instance->player.count, false, ends, swing), count));
        swing += count * instance->player.swing;
    }
    return damage;
}

wide state_dealt_by(const struct instance *instance, const struct state *state, int64_t time) {
    const struct running_dot *dots = state_dots(instance, state);
    wide dealt = instance->player.swing ? wide_add(state->dealt, autos_by(instance, state, time))
                                        : state->dealt;
    for (int dot = 0; dot < instance->player.dot_count; dot++) {
        int64_t ticks = dot_ticks_by(
            &dots[dot], instance->player.skills[instance->player.dots[dot]].tick, time);
        dealt = wide_add(dealt, wide_mul(dots[dot].worth, ticks));
    }
    return dealt;
}

int64_t state_time_of(const struct instance *instance, const struct state *state, wide total,
                      int64_t limit) {
    if (state->time > limit || state_dealt_by(instance, state, limit) < total)
        return NEVER;
    if (state->dealt >= total)
        return state->time;
    int64_t early = state->time;
    while (limit - early > 1) {
        int64_t middle = early + (limit - early) / 2;
        if (state_dealt_by(instance, state, middle) >= total)
            limit = middle;
        else
            early = middle;
    }
    return limit;
}

static wide cost_of(const struct state *state, const struct instance_skill *skill) {
    return skill->cost.step == 0 || skill->counter == NONE
               ? skill->cost.first
               : cost_next(skill->cost, state->player.timers[skill->counter]);
}

int64_t state_earliest(const struct instance *instance, const struct state *state, int skill,
                       int64_t limit) {
    const struct instance_skill *spec = &instance->player.skills[skill];
    int64_t start = state_ready(state, spec);
    if (start > limit ||
        (spec->counter != NONE && state->player.timers[spec->counter] >= spec->uses))
        return NEVER;
    wide cost = cost_of(state, spec);
    if (cost > state->player.pool) {
        if (cost > instance->player.pool || instance->player.regen == 0)
            return NEVER;
        wide credits = state->time / instance->player.regen_tick +
                       wide_div_up(cost - state->player.pool, instance->player.regen);
        start = time_max(start,
                         (int64_t)wide_min(wide_mul(credits, instance->player.regen_tick), NEVER));
    }
    if (state->dealt < spec->opens_at)
        start = time_max(start, state_time_of(instance, state, spec->opens_at, limit));
    return start + spec->cast <= limit ? start : NEVER;
}

void state_wait(const struct instance *instance, struct state *state, int64_t until) {
    assert(until >= state->time);
    if (until == state->time)
        return;
    if (instance->player.swing)
        state->dealt = wide_add(state->dealt, autos_by(instance, state, until));
    for (int number = 0; number < instance->player.dot_count; number++) {
        struct running_dot *dot = &dots_of(instance, state)[number];
        int64_t tick = instance->player.skills[instance->player.dots[number]].tick;
        int64_t ticks = dot_ticks_by(dot, tick, until);
        state->dealt = wide_add(state->dealt, wide_mul(dot->worth, ticks));
        dot->next += ticks * tick;
    }
    if (instance->player.regen_tick && state->player.pool < instance->player.pool) {
        int64_t credits =
            until / instance->player.regen_tick - state->time / instance->player.regen_tick;
        state->player.pool = wide_min(
            state->player.pool + wide_mul(instance->player.regen, credits), instance->player.pool);
    }
    state->time = until;
}

void state_cast(const struct instance *instance, struct state *state, int number, int64_t start) {
    const struct instance_skill *skill = &instance->player.skills[number];
    int64_t *timers = state->player.timers;
    int64_t end = start + skill->cast;
    state_wait(instance, state, start);
    state->player.pool -= cost_of(state, skill);
    assert(state->player.pool >= 0 && state_ready(state, skill) == start);
    if (skill->timer != NONE)
        timers[skill->timer] = time_max(timers[skill->timer], start) + skill->cooldown;
    if (skill->gcd > 0)
        timers[GCD_TIMER] = start + skill->gcd;
    if (skill->counter != NONE)
        timers[skill->counter] = time_min(timers[skill->counter] + 1, skill->counted);
    if (skill->is_seen)
        state->player.opener = skill->is_opener ? number : NONE;
    state_wait(instance, state, end);

    int64_t *buff_ends = timers + instance->player.first_buff;
    state->dealt = wide_add(state->dealt, instance_hit(instance, number, false, buff_ends, end));
    state->player.pool = wide_min(state->player.pool + skill->gain, instance->player.pool);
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

void state_normalise(const struct instance *instance, struct state *state) {
    const struct instance_fighter *fighter = &instance->player;
    int64_t *timers = state->player.timers;
    int64_t now = state->time;
    int64_t back = instance->period == 1 ? now : now - now % instance->period;
    for (int i = 0; i < fighter->first_buff; i++)
        timers[i] = time_max(timers[i], now) - back;
    for (int i = fighter->first_buff; i < fighter->first_counter; i++)
        timers[i] = time_max(timers[i], now - 1) - back;
    for (int i = 0; i < fighter->dot_count; i++) {
        struct running_dot *dot = &dots_of(instance, state)[i];
        if (dot->next > dot->last)
            *dot = (struct running_dot){0, now + 1, now};
        dot->next -= back;
        dot->last -= back;
    }
    state->time -= back;
}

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
    if (!instance->opposition)
        return;
    struct state_fighter *enemy = state_side(instance, state, SIDE_ENEMY);
    enemy->pool = instance->opposition->enemy.start_pool;
    enemy->opener = NONE;
    struct turn *turn = state_turn(instance, state);
    turn->enemy_next = instance->opposition->start;
    turn->casting = turn->acting = NONE;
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

static wide cost_of(const struct state_fighter *own, const struct instance_skill *skill) {
    return skill->cost.step == 0 || skill->counter == NONE
               ? skill->cost.first
               : cost_next(skill->cost, own->timers[skill->counter]);
}

inline int64_t fighter_earliest(const struct instance_fighter *fighter,
                                const struct state_fighter *own, int number, int64_t now) {
    const struct instance_skill *skill = &fighter->skills[number];
    int64_t start = fighter_ready(own, skill, now);
    if (skill->counter != NONE && own->timers[skill->counter] >= skill->uses)
        return NEVER;
    wide cost = cost_of(own, skill);
    if (cost <= own->pool)
        return start;
    if (cost > fighter->pool || fighter->regen == 0)
        return NEVER;
    wide credits = now / fighter->regen_tick + wide_div_up(cost - own->pool, fighter->regen);
    return time_max(start, (int64_t)wide_min(wide_mul(credits, fighter->regen_tick), NEVER));
}

int64_t state_earliest(const struct instance *instance, const struct state *state, int skill,
                       int64_t limit) {
    const struct instance_skill *spec = &instance->player.skills[skill];
    int64_t start = fighter_earliest(&instance->player, &state->player, skill, state->time);
    if (start > limit)
        return NEVER;
    if (state->dealt < spec->opens_at)
        start = time_max(start, state_time_of(instance, state, spec->opens_at, limit));
    return start + spec->cast <= limit ? start : NEVER;
}

inline void fighter_regenerate(const struct instance_fighter *fighter, struct state_fighter *own,
                               int64_t now, int64_t until) {
    if (fighter->regen_tick && own->pool < fighter->pool) {
        int64_t credits = until / fighter->regen_tick - now / fighter->regen_tick;
        own->pool = wide_min(wide_add(own->pool, wide_mul(fighter->regen, credits)), fighter->pool);
    }
}

inline void fighter_pay(const struct instance_fighter *fighter, struct state_fighter *own,
                        int number, int64_t now) {
    const struct instance_skill *skill = &fighter->skills[number];
    int64_t *timers = own->timers;
    own->pool -= cost_of(own, skill);
    assert(own->pool >= 0 && fighter_ready(own, skill, now) == now);
    if (skill->timer != NONE)
        timers[skill->timer] = time_max(timers[skill->timer], now) + skill->cooldown;
    if (skill->gcd > 0)
        timers[GCD_TIMER] = now + skill->gcd;
    if (skill->counter != NONE)
        timers[skill->counter] = time_min(timers[skill->counter] + 1, skill->counted);
    if (skill->is_seen)
        own->opener = skill->is_opener ? number : NONE;
}

void state_wait(const struct instance *instance, struct state *state, int64_t until) {
    assert(until >= state->time);
    if (until == state->time)
        return;
    if (instance->player.swing)
        state->dealt = wide_add(state->dealt, autos_by(instance, state, until));
    for (int number = 0; number < instance->player.dot_count; number++) {
        struct running_dot *dot = &dots_of(instance, state)[number];
        if (dot->next > time_min(until, dot->last))
            continue;
        int64_t tick = instance->player.skills[instance->player.dots[number]].tick;
        int64_t ticks = dot_ticks_by(dot, tick, until);
        state->dealt = wide_add(state->dealt, wide_mul(dot->worth, ticks));
        dot->next += ticks * tick;
    }
    fighter_regenerate(&instance->player, &state->player, state->time, until);
    state->time = until;
}

__attribute__((flatten)) void state_cast(const struct instance *instance, struct state *state,
                                         int number, int64_t start) {
    const struct instance_skill *skill = &instance->player.skills[number];
    int64_t *timers = state->player.timers;
    int64_t end = start + skill->cast;
    state_wait(instance, state, start);
    fighter_pay(&instance->player, &state->player, number, start);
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

static int64_t wound_back(int64_t time, int64_t back) {
    return time >= NEVER ? NEVER : time - back;
}

static void normalise_opposition(const struct instance *instance, struct state *state,
                                 int64_t back) {
    struct state_fighter *enemy = state_side(instance, state, SIDE_ENEMY);
    struct turn *turn = state_turn(instance, state);
    for (int i = 0; i < instance->opposition->enemy.first_buff; i++)
        enemy->timers[i] = time_max(enemy->timers[i], state->time) - back;
    turn->enemy_next = wound_back(turn->enemy_next, back);
    turn->wake = wound_back(turn->wake, back);
    for (int i = 0; i < instance->opposition->effect_count; i++) {
        struct held_effect *held = &turn->effects[i];
        if (held->stacks > 0) {
            held->end = wound_back(held->end, back);
            held->next_tick = wound_back(held->next_tick, back);
        }
    }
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
    if (instance->opposition)
        normalise_opposition(instance, state, back);
    state->time -= back;
}

/* A fight at a moment when no cast is under way, after that moment's regen, ticks and auto. */
#ifndef GCSOLVE_SOLVE_MODEL_STATE_H
#define GCSOLVE_SOLVE_MODEL_STATE_H

#include "solve/model/instance.h"

struct running_dot {
    wide worth;
    int64_t next, last; /* ticks; it is over once `next` is past `last` */
};

struct state {
    wide dealt, pool;
    int64_t time;
    int opener; /* the latest cast that combos see, if it opens one; else NONE */
    /* When the GCD ends; when each timer has all its charges back; when each buff ends; and the
     * casts of each counted skill. The dots follow. */
    _Alignas(16) int64_t timers[];
};

static inline size_t state_size(const struct instance *instance) {
    return sizeof(struct state) + (size_t)(instance->timer_count + 1) / 2 * 16 +
           (size_t)instance->dot_count * sizeof(struct running_dot);
}

static inline const struct running_dot *state_dots(const struct instance *instance,
                                                   const struct state *state) {
    return (const void *)(state->timers + ((size_t)instance->timer_count + 1) / 2 * 2);
}

static inline void state_copy(const struct instance *instance, struct state *to,
                              const struct state *from) {
    memcpy(to, from, instance->state_size);
}

/* Most amounts fit the far quicker 64-bit conversion. */
static inline double as_double(wide amount) {
    return amount == (int64_t)amount ? (double)(int64_t)amount : (double)amount;
}

/* At the start of the fight. */
struct state *state_new(struct arena *arena, const struct instance *instance);
void state_reset(const struct instance *instance, struct state *state);

static inline int64_t dot_ticks_by(const struct running_dot *dot, int64_t tick, int64_t time) {
    int64_t end = time_min(time, dot->last);
    return end < dot->next ? 0 : (end - dot->next) / tick + 1;
}

/* The damage dealt by `time`, if nothing more is cast. */
wide state_dealt_by(const struct instance *instance, const struct state *state, int64_t time);

/* The first moment by which that reaches `total`; NEVER if it is after `limit`. */
int64_t state_time_of(const struct instance *instance, const struct state *state, wide total,
                      int64_t limit);

/* When the timers allow the skill; NEVER if its combo does not. */
static inline int64_t state_ready(const struct state *state, const struct instance_skill *skill) {
    int64_t ready = state->time;
    if (skill->timer != NONE)
        ready = time_max(ready, state->timers[skill->timer] - skill->reserve);
    if (skill->gcd > 0)
        ready = time_max(ready, state->timers[GCD_TIMER]);
    return skill->after == NONE || skill->after == state->opener ? ready : NEVER;
}

/* When all the rules allow it; NEVER if it could not end by `limit`. */
int64_t state_earliest(const struct instance *instance, const struct state *state, int skill,
                       int64_t limit);

void state_wait(const struct instance *instance, struct state *state, int64_t until);

/* Plays a cast that the rules allow at `start`, to its end. */
void state_cast(const struct instance *instance, struct state *state, int number, int64_t start);

/* The score if nothing more is cast: the time of the kill (NEVER past `limit`), or the damage. */
static inline wide state_score(const struct instance *instance, const struct state *state,
                               int64_t limit) {
    return instance->kills ? state_time_of(instance, state, instance->hp, limit)
                           : state_dealt_by(instance, state, limit);
}

#endif

/* The solvers' step function. The checker has its own, in rules/step.h, on purpose.
 *
 * A state is a fight at a moment when no cast is under way, after that moment's regen, ticks and
 * auto. */
#ifndef GCSOLVE_SOLVE_MODEL_STATE_H
#define GCSOLVE_SOLVE_MODEL_STATE_H

#include "solve/model/instance.h"

struct running_dot {
    wide worth;
    int64_t next, last; /* ticks; it is over once `next` is past `last` */
};

struct state_fighter {
    wide pool;
    int64_t opener; /* the latest cast that combos see, if it opens one; else NONE */
    /* When the GCD ends; when each cooldown has all its charges back; from `first_buff`, when each
     * buff ends; and from `first_counter`, the casts of each counted skill. The dots follow. */
    int64_t timers[];
};

struct state {
    wide dealt;
    int64_t time;
    struct state_fighter player;
};

/* Where both sides act, the enemy's state_fighter and a turn follow the player's. */

struct held_effect {
    wide worth;             /* of one stack of its dot, under the buffs of its cast */
    int64_t stacks;         /* with 0 it does not run, and the rest is 0 too */
    int64_t end, next_tick; /* either may be NEVER */
};

/* How far the current instant has come, and what lasts beyond it; see turn.h. */
struct turn {
    int64_t enemy_next, wake; /* when the enemy acts, and when the player's cast or wait ends */
    int16_t casting;          /* the player's skill, or NONE */
    int16_t acting;           /* the enemy's, while it lands; or NONE */
    int16_t ticking;          /* the effect whose turn it is */
    uint8_t phase;
    bool has_hit;    /* kept only for a skill with an effect */
    int64_t strikes; /* made so far */
    struct held_effect effects[];
};

static inline struct turn *state_turn(const struct instance *instance, const struct state *state) {
    return (void *)((char *)state + instance->opposition->turn_offset);
}

static inline struct state_fighter *state_side(const struct instance *instance,
                                               const struct state *state, enum side side) {
    return (void *)((char *)state + (side == SIDE_PLAYER ? offsetof(struct state, player)
                                                         : instance->opposition->enemy_offset));
}

/* Where the dots start, from the start of the fighter's state. */
static inline size_t fighter_dots_offset(const struct instance_fighter *fighter) {
    size_t end = offsetof(struct state_fighter, timers) + (size_t)fighter->timer_count * 8;
    return (end + sizeof(wide) - 1) / sizeof(wide) * sizeof(wide);
}

static inline const struct running_dot *state_dots(const struct instance *instance,
                                                   const struct state *state) {
    return (const void *)((const char *)&state->player + fighter_dots_offset(&instance->player));
}

static inline void state_copy(const struct instance *instance, struct state *to,
                              const struct state *from) {
    memcpy(to, from, instance->state_size);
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
static inline int64_t fighter_ready(const struct state_fighter *own,
                                    const struct instance_skill *skill, int64_t now) {
    int64_t ready = now;
    if (skill->timer != NONE)
        ready = time_max(ready, own->timers[skill->timer] - skill->reserve);
    if (skill->gcd > 0)
        ready = time_max(ready, own->timers[GCD_TIMER]);
    return skill->after == NONE || skill->after == own->opener ? ready : NEVER;
}

static inline int64_t state_ready(const struct state *state, const struct instance_skill *skill) {
    return fighter_ready(&state->player, skill, state->time);
}

/* When the timers, the uses and the pool allow it, or NEVER. */
int64_t fighter_earliest(const struct instance_fighter *fighter, const struct state_fighter *own,
                         int number, int64_t now);

/* What a cast uses up as it starts. */
void fighter_pay(const struct instance_fighter *fighter, struct state_fighter *own, int number,
                 int64_t now);

void fighter_regenerate(const struct instance_fighter *fighter, struct state_fighter *own,
                        int64_t now, int64_t until);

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

/* Spells alike all states that have the same future: spent timers are cleared, and the clock is
 * wound back by whole periods. */
void state_normalise(const struct instance *instance, struct state *state);

/* The key of a normalised state has `key_width` words. It is read into any state of the instance,
 * whose damage stays. */
static inline void state_write_key(const struct instance *instance, const struct state *state,
                                   int64_t *key) {
    for (int i = 0; i < instance->key_width; i++)
        memcpy(&key[i], (const int64_t *)(const void *)state + instance->key_words[i], sizeof *key);
}

static inline void state_read_key(const struct instance *instance, struct state *state,
                                  const int64_t *key) {
    for (int i = 0; i < instance->key_width; i++)
        memcpy((int64_t *)(void *)state + instance->key_words[i], &key[i], sizeof *key);
}

#endif

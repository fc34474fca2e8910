/* The solvers' step function where both sides act. It knows no HP: it plays an instant in the order
 * of the rules, and stops at each event that its caller must settle. */
#ifndef GCSOLVE_SOLVE_MODEL_TURN_H
#define GCSOLVE_SOLVE_MODEL_TURN_H

#include "solve/model/blows.h"

/* A chance of 1. */
#define SURE (UINT64_C(1) << 63)

/* A product of chances, rounded down. */
static inline uint64_t both(uint64_t a, uint64_t b) {
    return (uint64_t)((uwide)a * b >> 63);
}

/* A state starts at the first. */
enum phase {
    PHASE_INSTANTS, /* the player may make casts that take no time */
    PHASE_TICKS,    /* of the effect `ticking`: its dot and poison */
    PHASE_HOT,      /* and then its hot */
    PHASE_AUTO,
    PHASE_SCRIPT, /* the enemy picks a skill, if it is due */
    PHASE_STUN,   /* from here to PHASE_HOLD, a cast of either side lands */
    PHASE_AIM,
    PHASE_CRIT,
    PHASE_STRIKE,
    PHASE_CRITICAL,
    PHASE_HEAL,
    PHASE_HOLD,
    PHASE_ENEMY_TICKS,
    PHASE_ENEMY_HOT,
    PHASE_START, /* the player may start a cast that takes time */
    PHASE_TIME,
};

enum event_type {
    EVENT_CHOICE, /* of the player, who can use some skill if the HP allows; see turn_choose */
    EVENT_SCRIPT, /* the same for the enemy */
    EVENT_TOSS,   /* see turn_settle */
    EVENT_BLOW,   /* likewise */
    EVENT_TIME,   /* see turn_pass_time */
    EVENT_END,    /* the time is up, or nothing will happen any more */
};

struct event {
    enum event_type type;
    bool opens;       /* it is the first of a cast, a further strike or a tick */
    bool can_be[2];   /* of a toss: no, and yes */
    uint64_t odds[2]; /* rounded down */
    struct blow blow;
};

/* Plays on to the next event, and leaves that to be settled. A player who `idles` may wait while it
 * could cast. */
struct event turn_next(const struct instance *instance, struct state *state, bool idles);

/* Settles a toss, or moves past a blow. */
void turn_settle(const struct instance *instance, struct state *state, bool yes);

/* Whether the skill can start now, but for the HP. */
bool turn_allows(const struct instance *instance, const struct state *state, enum side side,
                 int skill);

/* The most HP that `of` may have for the skill of `side`. */
wide turn_threshold(const struct instance *instance, enum side side, int skill, enum side of);

/* Whether the skill of `side` is within both its thresholds, where the sides have `hp` left. */
static inline bool turn_is_low_enough(const struct instance *instance, enum side side, int skill,
                                      const wide hp[SIDE_COUNT]) {
    return hp[SIDE_PLAYER] <= turn_threshold(instance, side, skill, SIDE_PLAYER) &&
           hp[SIDE_ENEMY] <= turn_threshold(instance, side, skill, SIDE_ENEMY);
}

/* Settles a choice or a script with a skill that is allowed, or with NONE. */
void turn_choose(const struct instance *instance, struct state *state, int skill, bool idles);

/* Moves to the next instant at which something happens, and returns the time that passed. */
int64_t turn_pass_time(const struct instance *instance, struct state *state);

#endif

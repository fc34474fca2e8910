/* An instance in 64-bit numbers, for the searches that go cast by cast.
 *
 * A state is all that the future depends on when a cast has just ended: `width` numbers, of which
 * less is never worse. First come the ticks until each skill is ready, then the casts so far of
 * those skills whose uses or rising cost can matter, then the mana spent. */
#ifndef GCSOLVE_SOLVE_SPECIAL_SINGLE_STATE_SPACE_H
#define GCSOLVE_SOLVE_SPECIAL_SINGLE_STATE_SPACE_H

#include "solve/special/single/instance.h"

enum { SPACE_SKILLS_MAX = 64, STATE_WIDTH_MAX = 2 * SPACE_SKILLS_MAX + 1 };

/* No cast or cooldown in a state space is longer, and no damage or pool greater. */
#define SPACE_TICKS_MAX (INT64_C(1) << 40)
#define SPACE_AMOUNT_MAX (INT64_C(1) << 56)

/* The state at the start of a fight. */
extern const int64_t space_start[STATE_WIDTH_MAX];

struct space_skill {
    int64_t damage, cast, cooldown;
    int64_t uses;
    int64_t cost; /* of the first cast */
    int tally;    /* where a state counts its casts; 0 if it does not */
    bool free;
};

struct state_space {
    const struct single *single;
    int count, width;
    int spent; /* where a state has the mana spent; 0 if there is no pool */
    int64_t pool;
    struct space_skill skills[SPACE_SKILLS_MAX]; /* as in the instance */
};

/* The time within which the best plan is known to end; NO_LIMIT if there is no plan yet. */
static inline wide single_ticks_open(const struct single *single,
                                     const struct incumbent *incumbent) {
    return single->maximises || !incumbent->has_plan ? single->horizon : incumbent->score;
}

/* Opens a space that is true to the instance for plans that end within `ticks`. False if its
 * numbers or its skills do not fit. */
bool space_open(struct state_space *space, const struct single *single, wide ticks);

/* The skills worth casting next, one bit each. Some best continuation starts with one of them. */
uint64_t space_options(const struct state_space *space, const int64_t *state);

/* Waits for the skill and casts it. Returns the ticks that this takes. */
int64_t space_cast(const struct state_space *space, const int64_t *state, int skill, int64_t *next);

#endif

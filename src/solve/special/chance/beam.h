/* Beam search on mean damage, over exact states: it finds those through which good play passes. */
#ifndef GCSOLVE_SOLVE_SPECIAL_CHANCE_BEAM_H
#define GCSOLVE_SOLVE_SPECIAL_CHANCE_BEAM_H

#include "solve/common/hash_index.h"
#include "solve/model/state.h"
#include "solve/special/chance/hits.h"

/* Makes the state that a cast has left the one that its graph knows it by. */
typedef void settle_state(const void *context, struct state *state);

struct state_beam {
    const struct instance *instance;
    const struct hit_survey *survey;
    struct work *work;
    struct hash_index *nodes; /* holds the start, and gets the states */
    settle_state *settle;
    const void *context;
};

/* Adds up to about `count` states. False if the work or the memory runs out. */
bool beam_find_states(const struct state_beam *beam, int count);

#endif

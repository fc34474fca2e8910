/* The plays kept so far in one cell of a sweep, to find whether one dominates a newcomer. */
#ifndef GCSOLVE_SOLVE_SINGLE_LABELLING_DOMINANCE_H
#define GCSOLVE_SOLVE_SINGLE_LABELLING_DOMINANCE_H

#include "solve/single/state_space.h"

/* A plan so far. */
struct play {
    int64_t tick, damage;
    int trail, move; /* the casts before its last, and its last */
    int64_t stance[];
};

struct rival;

struct rivals {
    int width;
    int shifts[STANCE_WIDTH_MAX]; /* per number of a stance: what brings it into a byte */
    struct rival *nodes;
    int count; /* set it to 0 to forget them all */
};

/* Takes room for `capacity` plays in work->scratch. False if there is too little. */
bool rivals_open(struct rivals *rivals, const struct kit *kit, struct work *work, int capacity);

/* Adds the play, which must stay in place, and returns true; unless it finds one that is no later,
 * has dealt no less and stands no worse. It may overlook such a one. There must be room. */
bool rivals_admit(struct rivals *rivals, const struct play *play, struct budget *budget);

#endif

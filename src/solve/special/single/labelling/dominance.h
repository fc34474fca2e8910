/* The labels kept so far in one cell of a beam, to find whether one dominates a newcomer. */
#ifndef GCSOLVE_SOLVE_SPECIAL_SINGLE_LABELLING_DOMINANCE_H
#define GCSOLVE_SOLVE_SPECIAL_SINGLE_LABELLING_DOMINANCE_H

#include "solve/special/single/state_space.h"

/* A plan so far. */
struct label {
    int64_t tick, damage;
    int trail, skill; /* the casts before its last, and its last */
    int64_t state[];
};

struct tree_node;

struct dominance {
    int width;
    int shifts[STATE_WIDTH_MAX]; /* per number of a state: what brings it into a byte */
    struct tree_node *nodes;
    int count; /* set it to 0 to forget them all */
};

/* Takes room for `capacity` labels in work->scratch. False if there is too little. */
bool dominance_open(struct dominance *dominance, const struct state_space *space, struct work *work,
                    int capacity);

/* Adds the label, which must stay in place, and returns true; unless it finds one that is no later,
 * has dealt no less and stands no worse. It may overlook such a one. There must be room. */
bool dominance_admit(struct dominance *dominance, const struct label *label, struct budget *budget);

#endif

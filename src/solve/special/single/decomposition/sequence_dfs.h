/* Puts given numbers of casts in an order that meets a deadline. */
#ifndef GCSOLVE_SOLVE_SPECIAL_SINGLE_DECOMPOSITION_SEQUENCE_DFS_H
#define GCSOLVE_SOLVE_SPECIAL_SINGLE_DECOMPOSITION_SEQUENCE_DFS_H

#include "solve/common/nogoods.h"
#include "solve/special/single/instance.h"

/* The most casts that are put in order, which bounds the depth of the search, and the most skills,
 * so that a set of them is one word. */
enum { SEQUENCE_CASTS_MAX = 2000, SEQUENCE_SKILLS_MAX = 64 };

struct sequencer {
    const struct single *single;
    struct work *work;
    struct nogoods nogoods;
    wide *delays; /* [j * skills + i]: what a cast of j takes off the least time that i needs */
    int *left;    /* per skill: casts still to place */
    wide *needs;  /* per skill: the least time from its next start to the end of all casts */
    /* A row per cast placed. Per skill: the time from its earliest start to the deadline, or 0 once
     * it is done. */
    wide *spare;
    int spare_rows;
    wide deadline;
    int64_t steps; /* left in this attempt */
    int *casts;    /* the order found, as skills */
    int length;
};

/* `room` is the memory for its failures, which later calls share. */
struct sequencer sequencer_new(const struct single *single, struct work *work, size_t room);

/* No order of `counts[i]` casts of each skill i ends sooner. */
wide sequencer_bound(struct sequencer *sequencer, const int *counts);

/* Whether some order ends by `deadline`. Open if `steps` do not tell. */
enum reply sequencer_find(struct sequencer *sequencer, const int *counts, wide deadline,
                          int64_t steps);

#endif

/* Puts given numbers of casts in an order that meets a deadline. */
#ifndef GCSOLVE_SOLVE_SINGLE_DECOMPOSITION_SEQUENCE_DFS_H
#define GCSOLVE_SOLVE_SINGLE_DECOMPOSITION_SEQUENCE_DFS_H

#include "solve/common/nogoods.h"
#include "solve/single/instance.h"

/* The most casts that are put in order, which bounds the depth of the search, and the most moves,
 * so that a set of them is one word. */
enum { ORDER_CASTS_MAX = 2000, ORDER_MOVES_MAX = 64 };

struct order {
    const struct duel *duel;
    struct work *work;
    struct memo failures;
    wide *delays; /* [j * moves + i]: what a cast of j takes off the least time that i needs */
    int *left;    /* per move: casts still to place */
    wide *needs;  /* per move: the least time from its next start to the end of all casts */
    /* A row per cast placed. Per move: the time from its earliest start to the deadline, or 0 once
     * it is done. */
    wide *spare;
    int spare_rows;
    wide deadline;
    int64_t steps; /* left in this attempt */
    int *casts;    /* the order found, as moves */
    int length;
};

/* `room` is the memory for its failures, which later calls share. */
struct order order_new(const struct duel *duel, struct work *work, size_t room);

/* No order of `counts[i]` casts of each move i ends sooner. */
wide order_bound(struct order *order, const int *counts);

/* Whether some order ends by `deadline`. Open if `steps` do not tell. */
enum reply order_find(struct order *order, const int *counts, wide deadline, int64_t steps);

#endif

/* Lists the vectors of casts per move that could deal some damage by a deadline, within the pool.
 * The last move's count is left to the caller, as it follows from the others. */
#ifndef GCSOLVE_SOLVE_SINGLE_DECOMPOSITION_ENUMERATE_COUNTS_H
#define GCSOLVE_SOLVE_SINGLE_DECOMPOSITION_ENUMERATE_COUNTS_H

#include "solve/single/instance.h"

/* What some casts add up to. */
struct sums {
    wide damage, busy, cost;
};

/* Exchange rates that put damage, time and mana on one scale: the worth of one unit of each. */
struct exchange {
    wide damage, tick, mana;
    wide deadline; /* that they were chosen for */
};

struct vectors {
    const struct duel *duel;
    struct work *work;
    bool stop_at_need; /* no vector goes on casting once it has the damage */
    wide deadline, need;
    int *caps;             /* per move: the most casts by the deadline */
    struct exchange rates; /* all 0 until a list with a pool grows long */
    wide *profits;         /* per move: at those rates, of it and all later moves */
    int *counts;           /* the current vector; 0 for the last move */
    struct sums *sums;     /* per move: of the moves before it */
    int level;             /* the move whose count changes next; -1 at the end of the list */
    int64_t choices;       /* made so far */
    bool fresh;            /* that move has no count yet */
};

struct vectors vectors_new(const struct duel *duel, struct work *work, bool stop_at_need);

/* Sets the deadline, which may only fall, and the damage, which may only rise. The list goes on
 * from where it is. False if a move could be cast too often to be listed. */
bool vectors_aim(struct vectors *vectors, wide deadline, wide need);

/* Moves `counts` to the next vector. False at the end of the list or of the budget. */
bool vectors_next(struct vectors *vectors);

static inline bool vectors_ended(const struct vectors *vectors) {
    return vectors->level < 0;
}

static inline struct sums sums_add(struct sums sums, const struct move *move, int casts) {
    return (struct sums){sums.damage + move->damage * casts, sums.busy + move->cast * casts,
                         sums.cost + price_total(move->price, casts)};
}

#endif

/* The lists of amounts, each with its chance, that blows take or give. Equal blows share one. */
#ifndef GCSOLVE_SOLVE_DUEL_DRAWS_H
#define GCSOLVE_SOLVE_DUEL_DRAWS_H

#include "solve/common/hash_index.h"
#include "solve/common/work.h"
#include "solve/model/turn.h"

struct draw {
    enum side target;
    bool heals;
    int count;         /* of the amounts above 0 */
    wide *amounts;     /* in FINE_HP, rising, and at most the target's HP */
    uint64_t *chances; /* rounded down */
    bool can_be_nothing;
    uint64_t nothing; /* the chance of an amount of 0 */
};

struct draws {
    struct hash_index index;
    struct draw *items;
    int64_t amounts; /* in all */
};

/* False without the memory. */
bool draws_open(struct draws *draws, const struct instance *instance, struct arena *arena);

/* The number of the blow's draw; NONE if there are too many. */
int draws_find(struct draws *draws, const struct instance *instance, const struct state *state,
               struct blow blow, struct work *work);

#endif

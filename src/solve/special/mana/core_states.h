/* The states of the core DP, and an index in which to find them by remainder. */
#ifndef GCSOLVE_SOLVE_SPECIAL_MANA_CORE_STATES_H
#define GCSOLVE_SOLVE_SPECIAL_MANA_CORE_STATES_H

#include "solve/special/mana/core_items.h"

/* The largest offset or reduced cost of a state, so that sums of a few fit 64 bits. */
#define STATE_MAX (INT64_C(1) << 60)

/* The changes that led to a state, last first. */
struct trail {
    const struct trail *before;
    const struct change *change;
};

struct state {
    int64_t offset, reduced_cost;
    const struct trail *trail;
};

struct states {
    struct state *at; /* by rising offset */
    int length, capacity;
};

/* Empties the list, and gives it room for `length` states. False past the memory cap. */
bool states_reserve(struct states *states, int length, struct arena *arena);

/* States in bins by their offset's remainder. Bin b holds the remainders r with r >> shift == b. */
struct residue_index {
    struct state *states;
    int *starts; /* per bin, and one more: where its states begin */
    int bin_count;
    int shift;
};

/* Indexes a copy of the states by their offsets modulo `modulus`. False past the memory cap. */
bool residue_index_fill(struct residue_index *index, const struct states *states, int64_t modulus,
                        struct work *work);

/* As `residue`, at the speed of 64 bits. */
static inline int64_t offset_residue(int64_t offset, int64_t modulus) {
    int64_t rest = offset % modulus;
    return rest < 0 ? rest + modulus : rest;
}

#endif

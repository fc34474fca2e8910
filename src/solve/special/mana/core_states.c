#include "solve/special/mana/core_states.h"

/* An arena cannot take an outgrown list back, so lists grow in few, large steps. */
enum { FIRST_CAPACITY = 80, GROWTH = 8 };

enum { WORK_PER_STATE = 25 };

bool states_reserve(struct states *states, int length, struct arena *arena) {
    states->length = 0;
    if (states->capacity < length) {
        states->capacity = FIRST_CAPACITY;
        while (states->capacity < length)
            states->capacity *= GROWTH;
        states->at = ARENA_TRY(arena, struct state, states->capacity);
    }
    return states->at != NULL;
}

/* A counting sort, into at most one bin per state. */
bool residue_index_fill(struct residue_index *index, const struct states *states, int64_t modulus,
                        struct work *work) {
    budget_spend(&work->budget, WORK_PER_STATE * (int64_t)states->length);
    int shift = 0;
    while ((modulus - 1) >> shift >= states->length)
        shift++;
    int bin_count = (int)((modulus - 1) >> shift) + 1;
    struct state *sorted = ARENA_TRY(work->scratch, struct state, states->length);
    int *starts = ARENA_TRY(work->scratch, int, bin_count + 1);
    if (!sorted || !starts)
        return false;
    memset(starts, 0, (size_t)(bin_count + 1) * sizeof *starts);
    for (int i = 0; i < states->length; i++)
        starts[offset_residue(states->at[i].offset, modulus) >> shift]++;
    for (int bin = 0; bin < bin_count; bin++)
        starts[bin + 1] += starts[bin];
    for (int i = 0; i < states->length; i++)
        sorted[--starts[offset_residue(states->at[i].offset, modulus) >> shift]] = states->at[i];
    *index = (struct residue_index){sorted, starts, bin_count, shift};
    return true;
}

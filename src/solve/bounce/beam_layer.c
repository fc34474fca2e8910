#include "solve/bounce/beam_layer.h"

#include <float.h>

enum { EMPTY = -1 };

bool frontier_open(struct frontier *frontier, struct arena *arena, int levels, int width) {
    size_t capacity = 2 * (size_t)width;
    size_t slots = 4;
    while (slots < 2 * capacity)
        slots *= 2;
    *frontier = (struct frontier){.levels = levels,
                                  .width = width,
                                  .states = ARENA_TRY(arena, struct state, capacity),
                                  .used = ARENA_TRY(arena, int64_t, capacity * (size_t)levels),
                                  .slots = ARENA_TRY(arena, int, slots),
                                  .slot_count = slots,
                                  .scores = ARENA_TRY(arena, double, capacity)};
    return frontier->states && frontier->used && frontier->slots && frontier->scores;
}

static void clear_states(struct frontier *frontier) {
    frontier->count = 0;
    memset(frontier->slots, EMPTY, frontier->slot_count * sizeof *frontier->slots);
}

void frontier_clear(struct frontier *frontier) {
    clear_states(frontier);
    frontier->threshold = DBL_MAX;
    frontier->cut = false;
}

/* Adds a state unless it is a repeat. It may be one of the frontier's own, from further on. */
static void insert(struct frontier *frontier, const struct state *state, const int64_t *used) {
    size_t bytes = (size_t)frontier->levels * sizeof *used;
    uint64_t hash = 0;
    for (int level = 0; level < frontier->levels; level++)
        hash = (hash + (uint64_t)used[level]) * UINT64_C(0x9e3779b97f4a7c15);
    size_t mask = frontier->slot_count - 1;
    size_t slot = (size_t)(hash >> 32) & mask;
    for (; frontier->slots[slot] != EMPTY; slot = (slot + 1) & mask)
        if (memcmp(frontier_used(frontier, frontier->slots[slot]), used, bytes) == 0)
            return;
    frontier->slots[slot] = frontier->count;
    memmove(frontier_used(frontier, frontier->count), used, bytes);
    frontier->states[frontier->count++] = *state;
}

void frontier_add(struct frontier *frontier, const struct state *state, const int64_t *used) {
    insert(frontier, state, used);
    if (frontier->count == 2 * frontier->width)
        frontier_trim(frontier);
}

/* The value that sorting would put at `rank` (Hoare's selection). */
static double select_rank(double *values, int count, int rank) {
    for (int low = 0, high = count - 1; low < high;) {
        double pivot = values[rank];
        int up = low;
        int down = high;
        while (up <= down) {
            while (values[up] < pivot)
                up++;
            while (values[down] > pivot)
                down--;
            if (up <= down) {
                double value = values[up];
                values[up++] = values[down];
                values[down--] = value;
            }
        }
        low = down < rank ? up : low;
        high = rank < up ? down : high;
    }
    return values[rank];
}

void frontier_trim(struct frontier *frontier) {
    int count = frontier->count;
    if (count <= frontier->width)
        return;
    for (int i = 0; i < count; i++)
        frontier->scores[i] = frontier->states[i].score;
    double last = select_rank(frontier->scores, count, frontier->width - 1);
    int ties = frontier->width;
    for (int i = 0; i < count; i++)
        ties -= frontier->states[i].score < last;
    frontier->threshold = last;
    frontier->cut = true;
    clear_states(frontier);
    for (int i = 0; i < count; i++) {
        const struct state *state = &frontier->states[i];
        if (state->score < last || (state->score == last && ties-- > 0))
            insert(frontier, state, frontier_used(frontier, i));
    }
}

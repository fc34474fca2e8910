#include "solve/bounce/beam_layer.h"

#include <float.h>

enum { EMPTY = -1 };

bool layer_open(struct beam_layer *layer, struct arena *arena, int levels, int width) {
    size_t capacity = 2 * (size_t)width;
    size_t slots = 4;
    while (slots < 2 * capacity)
        slots *= 2;
    *layer = (struct beam_layer){.levels = levels,
                                 .width = width,
                                 .states = ARENA_TRY(arena, struct state, capacity),
                                 .used = ARENA_TRY(arena, int64_t, capacity * (size_t)levels),
                                 .slots = ARENA_TRY(arena, int, slots),
                                 .slot_count = slots,
                                 .scores = ARENA_TRY(arena, double, capacity)};
    return layer->states && layer->used && layer->slots && layer->scores;
}

static void clear_states(struct beam_layer *layer) {
    layer->count = 0;
    memset(layer->slots, EMPTY, layer->slot_count * sizeof *layer->slots);
}

void layer_clear(struct beam_layer *layer) {
    clear_states(layer);
    layer->threshold = DBL_MAX;
    layer->cut = false;
}

/* Adds a state unless it is a repeat. It may be one of the layer's own, from further on. */
static void insert(struct beam_layer *layer, const struct state *state, const int64_t *used) {
    size_t bytes = (size_t)layer->levels * sizeof *used;
    uint64_t hash = 0;
    for (int level = 0; level < layer->levels; level++)
        hash = (hash + (uint64_t)used[level]) * UINT64_C(0x9e3779b97f4a7c15);
    size_t mask = layer->slot_count - 1;
    size_t slot = (size_t)(hash >> 32) & mask;
    for (; layer->slots[slot] != EMPTY; slot = (slot + 1) & mask)
        if (memcmp(layer_used(layer, layer->slots[slot]), used, bytes) == 0)
            return;
    layer->slots[slot] = layer->count;
    memmove(layer_used(layer, layer->count), used, bytes);
    layer->states[layer->count++] = *state;
}

void layer_add(struct beam_layer *layer, const struct state *state, const int64_t *used) {
    insert(layer, state, used);
    if (layer->count == 2 * layer->width)
        layer_trim(layer);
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

void layer_trim(struct beam_layer *layer) {
    int count = layer->count;
    if (count <= layer->width)
        return;
    for (int i = 0; i < count; i++)
        layer->scores[i] = layer->states[i].score;
    double last = select_rank(layer->scores, count, layer->width - 1);
    int ties = layer->width;
    for (int i = 0; i < count; i++)
        ties -= layer->states[i].score < last;
    layer->threshold = last;
    layer->cut = true;
    clear_states(layer);
    for (int i = 0; i < count; i++) {
        const struct state *state = &layer->states[i];
        if (state->score < last || (state->score == last && ties-- > 0))
            insert(layer, state, layer_used(layer, i));
    }
}

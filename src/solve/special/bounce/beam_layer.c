#include "solve/special/bounce/beam_layer.h"

#include <float.h>

bool layer_open(struct beam_layer *layer, struct arena *arena, int levels, int width) {
    *layer = (struct beam_layer){.width = width,
                                 .states = ARENA_TRY(arena, struct state, 2 * width),
                                 .scores = ARENA_TRY(arena, double, 2 * width)};
    return layer->states && layer->scores &&
           hash_index_open(&layer->used, arena, levels, 2 * width);
}

void layer_clear(struct beam_layer *layer) {
    hash_index_clear(&layer->used);
    layer->threshold = DBL_MAX;
    layer->cut = false;
}

/* Adds a state unless it is a repeat. It may be one of the layer's own, from further on. */
static void insert(struct beam_layer *layer, const struct state *state, const int64_t *used) {
    int next = layer->used.count;
    if (hash_index_add(&layer->used, used) == next)
        layer->states[next] = *state;
}

void layer_add(struct beam_layer *layer, const struct state *state, const int64_t *used) {
    insert(layer, state, used);
    if (layer->used.count == layer->used.capacity)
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
    int count = layer->used.count;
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
    hash_index_clear(&layer->used);
    for (int i = 0; i < count; i++) {
        const struct state *state = &layer->states[i];
        if (state->score < last || (state->score == last && ties-- > 0))
            insert(layer, state, hash_index_key(&layer->used, i));
    }
}

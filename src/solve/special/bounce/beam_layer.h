/* The best few of the partial tables that a layer of the search makes, without repeats. */
#ifndef GCSOLVE_SOLVE_SPECIAL_BOUNCE_BEAM_LAYER_H
#define GCSOLVE_SOLVE_SPECIAL_BOUNCE_BEAM_LAYER_H

#include "base/wide.h"
#include "solve/common/hash_index.h"

/* A partial table is one of the layer before, and one more row. */
struct link {
    int parent, row;
};

struct state {
    wide reduced_cost; /* its cost above the row bounds */
    double score;      /* lower is more promising */
    struct link link;
};

struct beam_layer {
    int width;
    struct hash_index used; /* per state, the hits up to each level; at most twice the width */
    struct state *states;
    double threshold; /* a state that scores this or more is not worth adding */
    bool cut;         /* a state was dropped */
    double *scores;   /* room for choosing the best */
};

/* False without the memory. */
bool layer_open(struct beam_layer *layer, struct arena *arena, int levels, int width);

void layer_clear(struct beam_layer *layer);

void layer_add(struct beam_layer *layer, const struct state *state, const int64_t *used);

/* Drops all but the `width` best. */
void layer_trim(struct beam_layer *layer);

#endif

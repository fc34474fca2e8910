/* Dominance among the states of one moment. One dominates another if it can copy any plan of the
 * other and never be behind: no later timers, no shorter buffs, no more casts counted, no less
 * resource, any combo that the other has, and a lead that covers each dot's worst shortfall.
 *
 * Each measure is cut into a few grades, and a bit set lists the states that reach each grade, so
 * that a few ANDs leave the states worth comparing. */
#ifndef GCSOLVE_SOLVE_SEARCH_DOMINANCE_H
#define GCSOLVE_SOLVE_SEARCH_DOMINANCE_H

#include "solve/common/work.h"
#include "solve/model/state.h"

struct grade_block;

struct effect_dominance {
    const struct instance *instance;
    int64_t horizon;
    int width;         /* measures; a lower value is better */
    int64_t *shortest; /* per timer: how far past the horizon its mark is of no more use */
    wide *enough;      /* by time left: a pool that no plan runs out of */
    double *low, *scale;
    int64_t *measures; /* of the kept states, and of one more */
    const struct state **states;
    struct grade_block *blocks;
    int count, capacity;
};

/* False without the memory. */
bool effect_dominance_open(struct effect_dominance *dominance, struct arena *arena,
                           const struct instance *instance, int64_t horizon, int capacity);

/* Forgets the kept states. The grades are fitted to `sample`. */
void effect_dominance_start(struct effect_dominance *dominance, struct state *const *sample,
                            int count);

/* Keeps the state, which must then stay in place, unless a kept one is found to dominate it. States
 * should come with the most damage first. */
bool effect_dominance_admit(struct effect_dominance *dominance, const struct state *state,
                            struct budget *budget);

#endif

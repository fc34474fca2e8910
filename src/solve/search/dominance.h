/* Dominance among the states of one moment. One dominates another if it can copy any plan of the
 * other and never be behind. It needs all of these:
 * - no later timers, no shorter buffs, and no more casts counted;
 * - no less in its pool, and any combo that the other has;
 * - a lead that covers each dot's worst shortfall. A longer dot is not simply better, since its
 *   phase and its buffs differ. */
#ifndef GCSOLVE_SOLVE_SEARCH_DOMINANCE_H
#define GCSOLVE_SOLVE_SEARCH_DOMINANCE_H

#include "solve/model/state.h"

struct effect_dominance {
    const struct instance *instance;
    int64_t horizon;
    int width;         /* of the measures */
    int64_t *shortest; /* per timer: from how far past the horizon it allows no more casts */
    wide *enough;      /* by time left: a pool that no plan runs out of */
    int64_t measure_work, compare_work;
};

struct effect_dominance effect_dominance_new(struct arena *arena, const struct instance *instance,
                                             int64_t horizon);

/* A state that dominates has no greater a measure. */
void effect_dominance_measure(const struct effect_dominance *dominance, const struct state *state,
                              int64_t *measures);

/* Whether `rival`, which has no greater a measure, dominates the state. */
bool effect_dominance_confirm(const struct effect_dominance *dominance, const struct state *rival,
                              const struct state *state);

#endif

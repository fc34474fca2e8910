/* A tighter bound at frozen prices: one backward DP plays the casts, the GCD, the combos and some
 * timers and buffs exactly, in place of their prices (a state-space relaxation). The other chains
 * keep what they earn. */
#ifndef GCSOLVE_SOLVE_EFFECTS_JOINT_TABLE_H
#define GCSOLVE_SOLVE_EFFECTS_JOINT_TABLE_H

#include "solve/common/hash_index.h"
#include "solve/effects/lagrangian_bound.h"

/* One number of the table's state: a time left on a mark, or the open combo. */
struct digit {
    int mark; /* NONE for the combo */
    int64_t range;
};

struct joint_table {
    const struct lagrangian *lagrangian;
    struct prices rest; /* without those that the table stands in for */
    struct digit *digits;
    int digit_count;
    bool *has_chain; /* per chain: the table plays it */
    struct hash_index states;
    double *values; /* per step and state */
    double root;
};

/* False if no table of at most so many cells is of use, or the work runs out. The Lagrangian must
 * stay as it is while the table is in use. */
bool joint_table_build(struct joint_table *table, const struct lagrangian *lagrangian,
                       struct work *work, int64_t cells);

/* INFINITY for a state that the table lacks. */
double joint_table_at(const struct joint_table *table, const struct effect_state *state);

#endif

/* What prices on the hits prove. Killing a target takes hits worth at least its `due`, and the hits
 * of a cast are worth at most its skill's `value`. So the values of a plan's casts add up to all
 * the dues, whatever the prices are. Everything here is in whole numbers. */
#ifndef GCSOLVE_SOLVE_SPECIAL_GROUP_LAGRANGIAN_BOUND_H
#define GCSOLVE_SOLVE_SPECIAL_GROUP_LAGRANGIAN_BOUND_H

#include "solve/special/group/aggregate.h"
#include "solve/special/group/pricing_dp.h"

/* Every plan's casts, each at its skill's value, come to `due` or more. */
struct cut {
    wide due;
    wide *values; /* per skill; above 0 */
};

static inline bool cut_admits(const struct cut *cut, const int *counts, int skills) {
    wide value = 0;
    for (int skill = 0; skill < skills; skill++)
        value += cut->values[skill] * counts[skill];
    return value >= cut->due;
}

struct multipliers {
    const struct aggregate *aggregate;
    struct budget *budget;
    /* Set by the caller, within PRICE_MAX. */
    int64_t *levels; /* per level: the price of a hit */
    /* Per type and level, not negative: what the type pays on top for hits from this level of the
     * chain on. It is the multiplier of the rule that a cast hits each target once. */
    int64_t *repeats;

    int64_t *prices; /* per type and level: the two together */
    bool *immune;    /* per type and level: such a hit does nothing to some member */
    wide *dues;      /* per target, once there is a cut */
    int table_max;
    struct pricing pricing;
};

/* In work->scratch. */
struct multipliers *multipliers_new(const struct aggregate *aggregate, struct work *work);

/* Brings `prices` up to date. The functions below need it. */
void multipliers_settle(struct multipliers *multipliers);

static inline const int64_t *multipliers_prices(const struct multipliers *multipliers, int type) {
    return multipliers->prices + (size_t)type * (size_t)multipliers->aggregate->level_count;
}

/* Writes how many hits of each level the cheapest kill of the type's median member takes. */
void multipliers_pattern(struct multipliers *multipliers, int type, double *times);

/* The most that the hits of one cast are worth. */
wide multipliers_cast_value(const struct multipliers *multipliers, int skill);

/* Fills in the cut, whose `values` must have room. */
void multipliers_cut(struct multipliers *multipliers, struct cut *cut);

/* After that, per target and in `arena`: what is due for one of its HP. */
double *multipliers_weights(const struct multipliers *multipliers, struct arena *arena);

#endif

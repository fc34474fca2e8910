/* The group as a cutting-stock problem (Gilmore and Gomory, 1961): each target is killed by a
 * pattern of hits, and the casts must supply them. Its linear relaxation gives multipliers for a
 * bound, and patterns for a plan. */
#ifndef GCSOLVE_SOLVE_SPECIAL_GROUP_CUTTING_STOCK_H
#define GCSOLVE_SOLVE_SPECIAL_GROUP_CUTTING_STOCK_H

#include "solve/special/group/instance.h"
#include "solve/special/group/pricing_dp.h"

/* aggregate.c
 *
 * A group as counts: of targets by type, and of the hits of a cast by level. */

enum { TYPES_MAX = 64, HIT_LEVELS_MAX = 256 };

/* A run of equal hits in a chain that does not rise, or one hit of a chain that does. */
struct hit_level {
    int skill, position, count;
    bool rises;
    decimal damage; /* before defence */
};

/* Targets that are equal, or alike if there would be too many types otherwise. */
struct target_type {
    const int *members;
    int count;
};

struct aggregate {
    const struct target_group *group;
    int level_count, type_count;
    struct hit_level levels[HIT_LEVELS_MAX]; /* skill by skill, in the order of the chain */
    int first_level[HIT_LEVELS_MAX + 1];     /* per skill, and one more */
    struct target_type types[TYPES_MAX];     /* the most HP first */
    int *type_of;                            /* per target */
};

/* In work->scratch. NULL if there are too many levels. */
struct aggregate *aggregate_new(const struct target_group *group, struct work *work);

/* The level of a hit. */
static inline int aggregate_level(const struct aggregate *aggregate, int skill, int position) {
    int level = aggregate->first_level[skill + 1] - 1;
    while (aggregate->levels[level].position > position)
        level--;
    return level;
}

/* The member that stands for a type in the linear program. */
static inline int type_median(const struct target_type *type) {
    return type->members[type->count / 2];
}

/* What a hit takes from a target, in the target's unit. It may be more than the HP. */
static inline wide aggregate_dealt(const struct aggregate *aggregate, int level, int target) {
    const struct target_group *group = aggregate->group;
    return wide_div(hit_after_defence(group->scenario, aggregate->levels[level].damage, target),
                    group->targets[target].unit);
}

/* lagrangian_bound.c
 *
 * What prices on the hits prove. Killing a target takes hits worth at least its `due`, and the hits
 * of a cast are worth at most its skill's `value`. So the values of a plan's casts add up to all
 * the dues, whatever the prices are. Everything here is in whole numbers. */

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
    struct pricing_dp pricing;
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

/* cutting_stock.c */

/* The hits of each level that kill `targets` members of a type, which may be a fraction. */
struct kill_pattern {
    int type;
    double targets;
    double *times; /* per level */
};

/* Only the cut is exact. All of it is valid until the next solution. */
struct stock_solution {
    struct cut cut;
    const struct multipliers *multipliers;
    double *casts; /* per skill */
    int pattern_count;
    struct kill_pattern *patterns; /* those of a type come to all its members, or to none */
};

struct cutting_stock;

/* In work->scratch. NULL if the group has too many levels, or the method is off. */
struct cutting_stock *cutting_stock_open(const struct target_group *group, struct work *work);

/* Kills as much of the group as it can within `ticks`, with at most `counts[i]` casts of each skill
 * i. Either may be left out, as NO_LIMIT or NULL. NULL if the row's work runs out. */
const struct stock_solution *cutting_stock_solve(struct cutting_stock *stock, const int *counts,
                                                 wide ticks);

#endif

/* A group as counts: of targets by type, and of the hits of a cast by level. */
#ifndef GCSOLVE_SOLVE_SPECIAL_GROUP_AGGREGATE_H
#define GCSOLVE_SOLVE_SPECIAL_GROUP_AGGREGATE_H

#include "solve/special/group/instance.h"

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
    const struct group *group;
    int level_count, type_count;
    struct hit_level levels[HIT_LEVELS_MAX]; /* skill by skill, in the order of the chain */
    int first_level[HIT_LEVELS_MAX + 1];     /* per skill, and one more */
    struct target_type types[TYPES_MAX];     /* the most HP first */
    int *type_of;                            /* per target */
};

/* In work->scratch. NULL if there are too many levels. */
struct aggregate *aggregate_new(const struct group *group, struct work *work);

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
    const struct group *group = aggregate->group;
    return wide_div(hit_after_defence(group->scenario, aggregate->levels[level].damage, target),
                    group->targets[target].unit);
}

#endif

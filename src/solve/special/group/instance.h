/* A fight on a group, and its surrogates. A surrogate is a fight on one target that every plan for
 * the group wins too, so that the single-target solver can bound it and suggest orders of casts.
 *
 * Here and in rising/, a `skill` is an index into `surrogate.skills`, and an `id` one into the
 * scenario's. A `group` is always the targets; a repeated part of a plan is a `block`. */
#ifndef GCSOLVE_SOLVE_SPECIAL_GROUP_INSTANCE_H
#define GCSOLVE_SOLVE_SPECIAL_GROUP_INSTANCE_H

#include "solve/special/single/instance.h"

struct group_target {
    int index;    /* into the scenario */
    decimal hp;   /* rounded up to the unit */
    decimal unit; /* every hit on it is a multiple of this */
};

struct hit {
    decimal damage; /* before defence */
    decimal value;  /* no target loses more to it */
    int id, position;
};

struct target_group {
    /* Every target is alive and can be hurt, and no chain has more hits than there are targets. */
    const struct scenario *scenario;
    int size;
    struct group_target *targets;
    struct group_target *by_hp; /* the same, the largest first */
    struct hit **hits;          /* per id, the strongest first */
    bool rising;                /* the chain of some skill that can be cast rises */
    struct single surrogate;    /* all the HP as one target; every skill has limited uses */
};

struct target_group group_new(const struct scenario *scenario, struct work *work);

/* What a hit takes from a target that is still unhurt. */
static inline decimal group_dealt(const struct target_group *group, decimal damage, int target) {
    return wide_min(hit_after_defence(group->scenario, damage, target), group->targets[target].hp);
}

static inline wide group_hp_units(const struct target_group *group, int target) {
    return wide_div(group->targets[target].hp, group->targets[target].unit);
}

static inline const struct skill *group_chain(const struct target_group *group, int skill) {
    return &group->scenario->player.skills[group->surrogate.skills[skill].id];
}

static inline int group_chain_length(const struct target_group *group, int skill) {
    return group_chain(group, skill)->hit_count;
}

/* The skill of an id that can be cast. */
static inline int group_skill_of(const struct target_group *group, int id) {
    int skill = 0;
    while (group->surrogate.skills[skill].id != id)
        skill++;
    return skill;
}

/* The surrogate with the highest count_bound among those of the k largest targets, which can take
 * only the k strongest hits of a cast. Its skills are the group's, perhaps in another order; so are
 * those of group_surrogate. */
struct single group_hardest_surrogate(const struct target_group *group, struct arena *arena);

/* The surrogate in which each skill deals its value, which must be above 0. */
struct single group_surrogate(const struct target_group *group, struct arena *arena,
                              const wide *values, wide hp);

/* Offers a legal plan, in work->keep, that kills everyone. True if it is now the incumbent. */
bool group_offer(const struct target_group *group, struct work *work, struct incumbent *incumbent,
                 struct plan plan);

/* Adds a cast to a plan in `arena`, and its damage to `taken`, per target. Dead targets are left
 * out and the later hits move up, so the cast is always legal. */
void group_add_cast(const struct target_group *group, struct arena *arena, struct plan *plan,
                    decimal *taken, int skill, const int *targets, int length);

/* Puts the incumbent in the result, or the reason why there is no plan. */
void group_report(const struct target_group *group, struct work *work,
                  const struct incumbent *incumbent, struct result *result);

/* Orders hits from the strongest down, and equal ones by id and position, for qsort. */
int hit_by_strength(const void *first, const void *second);

#endif

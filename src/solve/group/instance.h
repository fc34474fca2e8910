/* A fight on a group, and the surrogates that bound it.
 *
 * A target's `need` is its HP, weighted by its defence. A hit's `value` is the most of any need
 * that it can meet. A cast's value is that of its hits, or less where they would all want the same
 * target. The values of the casts must add up to the sum of the needs, as in a surrogate. */
#ifndef GCSOLVE_SOLVE_GROUP_INSTANCE_H
#define GCSOLVE_SOLVE_GROUP_INSTANCE_H

#include "solve/common/hungarian.h"
#include "solve/single/instance.h"

/* The most by which a need exceeds the HP. */
enum { WEIGHT_MAX = 64 };

/* The most hits x targets x targets, which is what it costs to match every cast to the targets. */
enum { MATCHING_STEPS_MAX = 1 << 20 };

struct group_target {
    int index;    /* into the scenario */
    decimal hp;   /* rounded up to the unit */
    decimal unit; /* every hit on it is a multiple of this */
    decimal need;
};

struct hit {
    decimal damage; /* before defence */
    decimal value;
    int skill, position;
};

struct group {
    /* Every target is alive and can be hurt, and no chain has more hits than there are targets. */
    const struct scenario *scenario;
    int size;
    struct group_target *targets; /* as the targets */
    struct group_target *by_need; /* the same, the greatest need first */
    int hit_count;
    struct hit *all_hits; /* skill by skill */
    struct hit **hits;    /* per skill, the strongest first */
    bool uneven;          /* defences differ, and the needs are weighted */
    bool rising;          /* some skill's chain has a hit stronger than the one before */
    struct single
        surrogate; /* all the needs together; its skills are the group's, with limited uses */
};

struct group group_new(const struct scenario *scenario, struct work *work);

/* Makes each target of a matched group need its HP times its weight, from 1 to WEIGHT_MAX. The
 * surrogate is made anew in work->scratch: it keeps its tick, but its skills may change places. */
void group_set_weights(struct group *group, struct work *work, const double *weights);

/* The most need that one cast meets, as its hits go to different targets. No hit meets more of a
 * target's need than their two shares together, and `value` is the sum of all shares. */
struct best_cast {
    decimal value;
    int rows[MATCHING_MAX]; /* per hit, the strongest first: its target in `by_need` */
    decimal hit_shares[MATCHING_MAX];
    decimal target_shares[MATCHING_MAX]; /* as `by_need` */
};

/* Whether casts are valued so. Otherwise each hit counts with its own value. */
static inline bool group_is_matched(const struct group *group) {
    return group->uneven && group->size <= MATCHING_MAX &&
           group->hit_count <= MATCHING_STEPS_MAX / group->size / group->size;
}

/* A skill's best cast on the `size` targets of greatest need, in a matched group. */
struct best_cast group_best_cast(const struct group *group, int id, int size);

/* What a hit takes from a target that is still unhurt. */
static inline decimal group_dealt(const struct group *group, decimal damage, int target) {
    return wide_min(hit_after_defence(group->scenario, damage, target), group->targets[target].hp);
}

static inline wide group_hp_units(const struct group *group, int target) {
    return wide_div(group->targets[target].hp, group->targets[target].unit);
}

static inline int group_chain_length(const struct group *group, int skill) {
    return group->scenario->skills[group->surrogate.skills[skill].id].hit_count;
}

/* Of some surrogates that no plan for the group can beat, the one that looks the longest. It may
 * lack some skills, or all, and have another tick. `priced` takes longer, and judges a pool better.
 */
struct single group_hardest_surrogate(const struct group *group, struct work *work, bool priced);

/* A copy, fit only to be aimed at, in which the targets that best resist the weakest skill need
 * most. False if defences do not differ. */
bool group_weigh_by_weakest(const struct group *group, struct work *work, struct group *weighed);

/* Offers a legal plan, in work->keep, that kills everyone. True if it is now the best. */
bool group_offer(const struct group *group, struct work *work, struct incumbent *incumbent,
                 struct plan plan);

/* Per skill, in `arena`: no cast of it deals more damage. */
decimal *group_most_damage(const struct group *group, struct arena *arena);

/* Orders hits from the strongest down, for qsort. */
int hit_by_strength(const void *first, const void *second);

#endif

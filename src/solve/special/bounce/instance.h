/* A bounce scenario as the methods see it.
 *
 * While hits do not rise, order is no constraint: T attacks suffice exactly when there is a table
 * of counts, with a row per target and a column per level of the chain, in which
 *   - each row kills its target with at most T hits, and
 *   - the first k columns together hold no more hits than T attacks have on those levels.
 * The second rule is on sums because a spare strong hit can stand in for a weak one. */
#ifndef GCSOLVE_SOLVE_SPECIAL_BOUNCE_INSTANCE_H
#define GCSOLVE_SOLVE_SPECIAL_BOUNCE_INSTANCE_H

#include "solve/common/method.h"

enum { LEVELS_MAX = 64 };

/* A target. Its HP and damage are in a unit of its own. */
struct bounce_target {
    wide hp;
    wide fewest;        /* the fewest hits that kill it */
    const wide *damage; /* per level, never rising; the first is above 0 */
    int index;          /* index into the scenario */
};

/* A level is a run of hits that count as equal. */
struct bounce_instance {
    struct bounce_target *targets; /* in order of size, with equal ones side by side */
    int target_count;
    int levels;
    int reach[LEVELS_MAX]; /* the hits of one attack up to the end of each level */
    bool exact;            /* no level joins unequal hits */
};

/* How to value a level of unequal hits. A table of the instance rounded down can be played; a bound
 * of the instance rounded up is true. */
enum level_rounding { ROUND_DOWN, ROUND_UP };

/* A table that obeys both rules above. */
struct bounce_table {
    wide attacks;
    const struct bounce_table *worse; /* the one that it displaced */
    wide counts[];
};

/* The incumbent's score is the attacks of `best`. */
struct bounce_search {
    const struct bounce_instance *instance;
    struct work *work;
    struct incumbent incumbent;
    const struct bounce_table *best;
};

/* The instance for the chain's first `hits` hits. They must not rise or outnumber the targets,
 * which must all live and be hurt by the first. */
struct bounce_instance bounce_instance_new(struct arena *arena, const struct scenario *scenario,
                                           int hits, enum level_rounding rounding);

/* Starts from the table that uses only the first level, and the bound that takes every hit for a
 * first one. */
struct bounce_search bounce_search_start(const struct bounce_instance *instance, struct work *work);

/* A table of zeros, in work->scratch. */
struct bounce_table *table_new(const struct bounce_search *search);

/* Keeps a table if it has fewer attacks than the best. It must not change afterwards. */
void bounce_search_accept(struct bounce_search *search, struct bounce_table *table, wide attacks);

static inline int level_width(const struct bounce_instance *instance, int level) {
    return instance->reach[level] - (level > 0 ? instance->reach[level - 1] : 0);
}

/* Whether a target equals the one before it. */
static inline bool repeats_target(const struct bounce_instance *instance, int target) {
    const struct bounce_target *at = &instance->targets[target];
    return target > 0 && at->hp == at[-1].hp && at->damage == at[-1].damage;
}

/* Where a target's row starts in a table. */
static inline size_t row_start(const struct bounce_instance *instance, int target) {
    return (size_t)target * (size_t)instance->levels;
}

static inline size_t table_size(const struct bounce_instance *instance) {
    return row_start(instance, instance->target_count);
}

#endif

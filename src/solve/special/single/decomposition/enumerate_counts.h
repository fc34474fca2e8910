/* Lists the vectors of casts per skill that could deal some damage by a deadline, within the pool.
 * The last skill's count is left to the caller, as it follows from the others. */
#ifndef GCSOLVE_SOLVE_SPECIAL_SINGLE_DECOMPOSITION_ENUMERATE_COUNTS_H
#define GCSOLVE_SOLVE_SPECIAL_SINGLE_DECOMPOSITION_ENUMERATE_COUNTS_H

#include "solve/special/single/instance.h"

/* What some casts add up to. */
struct sums {
    wide damage, busy, cost;
};

/* Exchange rates that put damage, time and mana on one scale: the worth of one unit of each. */
struct whole_prices {
    wide damage, tick, mana;
    wide deadline; /* that they were chosen for */
};

struct vectors {
    const struct single *single;
    struct work *work;
    bool stop_at_need; /* no vector goes on casting once it has the damage */
    wide deadline, need;
    int *caps;                  /* per skill: the most casts by the deadline */
    struct whole_prices prices; /* all 0 until a list with a pool grows long */
    wide *profits;              /* per skill: at those rates, of it and all later skills */
    int *counts;                /* the current vector; 0 for the last skill */
    struct sums *sums;          /* per skill: of the skills before it */
    int level;                  /* the skill whose count changes next; -1 at the end of the list */
    int64_t choices;            /* made so far */
    bool fresh;                 /* that skill has no count yet */
};

struct vectors vectors_new(const struct single *single, struct work *work, bool stop_at_need);

/* Sets the deadline, which may only fall, and the damage, which may only rise. The list goes on
 * from where it is. False if a skill could be cast too often to be listed. */
bool vectors_aim(struct vectors *vectors, wide deadline, wide need);

/* Moves `counts` to the next vector. False at the end of the list or of the budget. */
bool vectors_next(struct vectors *vectors);

static inline bool vectors_ended(const struct vectors *vectors) {
    return vectors->level < 0;
}

static inline struct sums sums_add(struct sums sums, const struct single_skill *skill, int casts) {
    return (struct sums){sums.damage + skill->damage * casts, sums.busy + skill->cast * casts,
                         sums.cost + cost_total(skill->cost, casts)};
}

#endif

/* A mana scenario in whole numbers: choose how often to cast each item, so that the damage lies
 * from `need` to `need + overkill` at the least cost. An item's next cast never costs less than its
 * last, and every method rests on that. */
#ifndef GCSOLVE_SOLVE_SPECIAL_MANA_INSTANCE_H
#define GCSOLVE_SOLVE_SPECIAL_MANA_INSTANCE_H

#include "solve/common/formulas.h"
#include "solve/common/method.h"

/* Stands for every cost that is too large to be an answer. */
#define COST_TOO_LARGE (DECIMAL_TOTAL_MAX + 1)

struct knapsack_item {
    int skill;   /* index into the scenario's skills */
    wide damage; /* above 0 */
    wide uses;   /* above 0 */
    struct cost cost;
};

struct knapsack {
    struct knapsack_item *items; /* in the order of their skills */
    int count;
    wide need;
    wide overkill;
    wide spent; /* on skills whose casts are settled, and which are no longer items */
};

/* The search of one row. Its methods work on parts of `whole`, and all improve one incumbent, whose
 * counts are per skill, with no cast after the kill. A score of COST_TOO_LARGE has no counts. */
struct mana_search {
    struct work *work;
    const struct knapsack *whole;
    wide *casts; /* per skill: those of the settled skills; 0 for the rest between offers */
    struct incumbent incumbent;
};

/* Drops the casts and the overkill that no optimal solution needs, and divides damage by its common
 * factor. Returns that factor, or 0 if it shows that no solution fits. `need` is above 0. */
wide knapsack_presolve(struct knapsack *knapsack);

/* The greatest damage of an item. */
wide strongest_damage(const struct knapsack *knapsack);

/* Some optimal solution differs from the break solution (methods.h) by at most this many casts.
 * Its changes can be ordered so that the running change of damage stays within 3 * strongest
 * values. Among more changes, some would add up to no damage, and undoing those never raises the
 * cost. */
static inline wide proximity_radius(const struct knapsack *knapsack) {
    return 3 * strongest_damage(knapsack);
}

/* `whole` must outlive the search, whose lists are in work->scratch. */
struct mana_search mana_search_start(const struct knapsack *whole, int skill_count,
                                     struct work *work);

/* Keeps the settled casts and `casts`, one count per item of `part`, if they beat the incumbent.
 * Their damage must fit. They are cut at the kill and costed anew, so no method can report a cost
 * that its plan does not have. */
void mana_search_offer(struct mana_search *search, const struct knapsack *part, const wide *casts);

/* Records that no solution that beats the incumbent costs less than `bound`. */
static inline void mana_search_bound(struct mana_search *search, wide bound) {
    incumbent_tighten_rest(&search->incumbent,
                           bound == NO_LIMIT ? bound : wide_min(bound, COST_TOO_LARGE));
}

#endif

/* Fights on two or more targets. */
#ifndef GCSOLVE_SOLVE_SPECIAL_GROUP_GROUP_H
#define GCSOLVE_SOLVE_SPECIAL_GROUP_GROUP_H

#include "solve/common/nogoods.h"
#include "solve/common/portfolio.h"
#include "solve/special/group/instance.h"

/* All targets must be alive and can be hurt, no chain has more hits than there are targets, and
 * none that can be cast rises. */
void group_solve(const struct scenario *scenario, decimal gap, struct work *work,
                 struct result *result);

/* The rest are the steps of that, which serve chains that rise too. */

/* A true bound and mostly a plan, found without a search. */
struct incumbent group_start(const struct target_group *group, struct work *work);

/* Takes in what a `bounce` solver has found for the group's only skill. */
void group_take_attacks(const struct target_group *group, struct result *attacks,
                        struct incumbent *incumbent);

/* Where a chain rises, the kills depend on the order of the casts, and this has the last word. */
struct kill_test {
    void *context;
    /* Whether `counts[i]` casts of each skill i kill by the deadline. If so, it writes the plan. */
    enum reply (*run)(void *context, const int *counts, wide deadline, int64_t steps,
                      struct plan *plan);
};

/* What rising/ adds to the search. Either function may be NULL. */
struct group_extension {
    struct kill_test test;
    void (*take_turn)(void *context, struct portfolio *portfolio); /* with the test's context */
};

/* Improves the incumbent until it is proven or the budget ends. */
void group_search(const struct target_group *group, const struct group_extension *extension,
                  struct work *work, struct incumbent *incumbent);

#endif

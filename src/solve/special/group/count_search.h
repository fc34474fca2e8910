/* The exact search for a group: how often each skill is cast, in what order, and at whom. */
#ifndef GCSOLVE_SOLVE_SPECIAL_GROUP_COUNT_SEARCH_H
#define GCSOLVE_SOLVE_SPECIAL_GROUP_COUNT_SEARCH_H

#include "solve/common/nogoods.h"
#include "solve/special/group/cutting_stock.h"

/* Where a chain rises, the kills depend on the order of the casts, and this has the last word. */
struct kill_test {
    void *context;
    /* Whether `counts[i]` casts of each skill i kill by the deadline. If so, it writes the plan. */
    enum reply (*run)(void *context, const int *counts, wide deadline, int64_t steps,
                      struct plan *plan);
};

struct count_search;

/* In work->scratch, where it grows. `test->run` may be NULL. */
struct count_search *count_search_open(const struct group *group, const struct kill_test *test,
                                       struct work *work);

/* Starts anew, on the vectors that win this surrogate, and keeps the dead ends that it knows. From
 * now on it tests them with `stock`, unless that is NULL. */
void count_search_restart(struct count_search *search, struct single surrogate,
                          struct cutting_stock *stock);

/* Goes on from where it was, until `incumbent` is proven or the budget's slice ends. */
void count_search_run(struct count_search *search, struct incumbent *incumbent);

#endif

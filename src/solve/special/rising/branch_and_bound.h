/* The search attack by attack, which chains that rise need. */
#ifndef GCSOLVE_SOLVE_SPECIAL_RISING_BRANCH_AND_BOUND_H
#define GCSOLVE_SOLVE_SPECIAL_RISING_BRANCH_AND_BOUND_H

#include "solve/common/nogoods.h"
#include "solve/special/rising/lagrangian_bound.h"

struct attack_search;

/* In work->scratch, where it grows. */
struct attack_search *attack_search_open(const struct group *group, const struct cells *cells,
                                         struct work *work);

/* Whether `casts[i]` casts of each skill i kill targets with `hp` units left, by the deadline. A
 * plan that would do so with only some of them may be missed if not all fit in the time. Open if
 * `steps` do not tell. */
enum reply attack_search_find(struct attack_search *search, const wide *hp, const wide *casts,
                              wide deadline, int64_t steps);

/* Adds the attacks found to a plan in work->keep. */
void attack_search_add_plan(const struct attack_search *search, struct plan *plan);

/* Adds repeats of an attack to a plan in work->keep. */
void attack_add(const struct group *group, struct work *work, struct plan *plan,
                const struct attack *attack, wide times);

#endif

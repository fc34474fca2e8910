/* Plans for a group of any size, found without a search. */
#ifndef GCSOLVE_SOLVE_GROUP_GREEDY_TARGETING_H
#define GCSOLVE_SOLVE_GROUP_GREEDY_TARGETING_H

#include "solve/group/instance.h"

/* Offers the plan that casts the skills of `order`, a plan for one of the group's surrogates, and
 * goes on as well as it can if they do not kill. */
void target_order(const struct group *group, struct work *work, struct incumbent *incumbent,
                  const struct plan *order);

/* Offers the plan that goes on from `start`, in which nobody dies, with one skill for as long as it
 * serves. */
void target_rest(const struct group *group, struct work *work, struct incumbent *incumbent,
                 const struct plan *start, int skill);

#endif

/* Plans for a pack of any size, found without a search. */
#ifndef GCSOLVE_SOLVE_GROUP_GREEDY_TARGETING_H
#define GCSOLVE_SOLVE_GROUP_GREEDY_TARGETING_H

#include "solve/group/instance.h"

/* Offers the plan that casts the skills of `order`, a plan for one of the pack's duels, and goes on
 * as well as it can if they do not kill. */
void aim_order(const struct pack *pack, struct work *work, struct best *best,
               const struct plan *order);

/* Offers the plan that goes on from `start`, in which nobody dies, with one skill for as long as it
 * serves. */
void aim_rest(const struct pack *pack, struct work *work, struct best *best,
              const struct plan *start, int skill);

#endif

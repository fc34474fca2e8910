/* Chooses targets for a folded order of casts, at any size. */
#ifndef GCSOLVE_SOLVE_SPECIAL_GROUP_GREEDY_TARGETING_H
#define GCSOLVE_SOLVE_SPECIAL_GROUP_GREEDY_TARGETING_H

#include "solve/special/group/instance.h"

/* On more targets it wastes so much that it is only a last resort. */
enum { GREEDY_TARGETS_MAX = 64 };

/* Offers a plan that follows `order`, which may be empty, over and over until all are dead.
 * `weights` say how much one HP of each target counts; NULL counts all alike. */
void greedy_target_order(const struct group *group, struct work *work, struct incumbent *incumbent,
                         const struct plan *order, const double *weights);

/* Offers plans that begin with `start`, which is legal and in work->keep, and go on with one skill.
 */
void greedy_target_rest(const struct group *group, struct work *work, struct incumbent *incumbent,
                        const struct plan *start);

#endif

/* Weights for the targets of a group whose defences differ. */
#ifndef GCSOLVE_SOLVE_GROUP_SURROGATE_WEIGHTS_H
#define GCSOLVE_SOLVE_GROUP_SURROGATE_WEIGHTS_H

#include "solve/group/instance.h"

/* Weighs a matched group anew, by group_set_weights, so that its surrogate is about as long as it
 * can be. Raises `incumbent->bound` to that surrogate's. */
void balance_weights(struct group *group, struct work *work, struct incumbent *incumbent);

#endif

/* Weights for the foes of a pack whose defences differ. */
#ifndef GCSOLVE_SOLVE_GROUP_SURROGATE_WEIGHTS_H
#define GCSOLVE_SOLVE_GROUP_SURROGATE_WEIGHTS_H

#include "solve/group/instance.h"

/* Weighs a matched pack anew, by pack_set_weights, so that its duel is about as long as it can be.
 * Raises `best->bound` to that duel's. */
void balance_weights(struct pack *pack, struct work *work, struct best *best);

#endif

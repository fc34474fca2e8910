/* Simulated annealing over the targets of a fixed order of casts. It proves nothing. */
#ifndef GCSOLVE_SOLVE_SPECIAL_GROUP_ANNEALING_H
#define GCSOLVE_SOLVE_SPECIAL_GROUP_ANNEALING_H

#include "solve/special/group/targeting.h"

/* Moves hits between targets for about `effort` units of work. True as soon as everyone seems to
 * die; it counts in floating point, so targeting_plan has the last word. */
bool anneal(struct targeting *targeting, struct work *work, int64_t effort);

#endif

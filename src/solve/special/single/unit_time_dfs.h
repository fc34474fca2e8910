/* A quick search for the smallest fights, of which a sheet can hold millions. */
#ifndef GCSOLVE_SOLVE_SPECIAL_SINGLE_UNIT_TIME_DFS_H
#define GCSOLVE_SOLVE_SPECIAL_SINGLE_UNIT_TIME_DFS_H

#include "solve/special/single/instance.h"

/* Proves `best` if the instance is a short kill in which only cooldowns limit the skills, and every
 * cast takes one tick. The instance must have a skill. Otherwise it soon returns false, and leaves
 * `best` alone. */
bool unit_time_solve(const struct single *single, struct work *work, struct incumbent *incumbent);

#endif

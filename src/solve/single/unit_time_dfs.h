/* A quick search for the smallest fights, of which a sheet can hold millions. */
#ifndef GCSOLVE_SOLVE_SINGLE_UNIT_TIME_DFS_H
#define GCSOLVE_SOLVE_SINGLE_UNIT_TIME_DFS_H

#include "solve/single/instance.h"

/* Proves `best` if the duel is a short kill in which only cooldowns limit the moves, and every cast
 * takes one tick. The duel must have a move. Otherwise it soon returns false, and leaves `best`
 * alone. */
bool slots_solve(const struct duel *duel, struct work *work, struct best *best);

#endif

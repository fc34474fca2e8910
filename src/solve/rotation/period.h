/* The exact answer to a fight of any length whose stances are few. */
#ifndef GCSOLVE_SOLVE_ROTATION_PERIOD_H
#define GCSOLVE_SOLVE_ROTATION_PERIOD_H

#include "solve/timed/duel.h"

/* Sizes its tables for about `effort` units of work. Returns whether the stances were few enough
 * for the best rate to be found. */
bool period_search(const struct duel *duel, struct work *work, struct best *best, int64_t effort);

#endif

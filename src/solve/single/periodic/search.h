/* The exact answer to a fight of any length whose stances are few. */
#ifndef GCSOLVE_SOLVE_SINGLE_PERIODIC_SEARCH_H
#define GCSOLVE_SOLVE_SINGLE_PERIODIC_SEARCH_H

#include "solve/single/instance.h"

/* Sizes its tables for about `effort` units of work. Returns whether the stances were few enough
 * for the best rate to be found. */
bool period_search(const struct duel *duel, struct work *work, struct best *best, int64_t effort);

#endif

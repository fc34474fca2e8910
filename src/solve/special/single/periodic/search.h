/* The exact answer to a fight of any length whose states are few. */
#ifndef GCSOLVE_SOLVE_SPECIAL_SINGLE_PERIODIC_SEARCH_H
#define GCSOLVE_SOLVE_SPECIAL_SINGLE_PERIODIC_SEARCH_H

#include "solve/special/single/instance.h"

/* Sizes its tables for about `effort` units of work. Returns whether the states were few enough
 * for the best rate to be found. */
bool periodic_search(const struct single *single, struct work *work, struct incumbent *incumbent,
                     int64_t effort);

#endif

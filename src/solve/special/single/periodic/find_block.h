/* A good run of casts to repeat in a fight too long to plan whole. */
#ifndef GCSOLVE_SOLVE_SPECIAL_SINGLE_PERIODIC_FIND_BLOCK_H
#define GCSOLVE_SOLVE_SPECIAL_SINGLE_PERIODIC_FIND_BLOCK_H

#include "solve/special/single/lp_bound.h"

/* A block, in work->keep, that casts each skill about as often as the LP does. It spends about
 * `effort` units of work on the search, and may be empty. The less its `share` of the
 * whole fight, the more damage it gives up to be short. */
struct plan block_find(const struct single *single, struct work *work, const struct count_lp *lp,
                       int64_t effort, double share);

#endif

/* A bound on the mean time that needs no states. By Wald's identity the casts' mean damage must add
 * up to the HP, and their expected counts obey the limits of time, cooldowns, uses and pool. */
#ifndef GCSOLVE_SOLVE_SPECIAL_CHANCE_RATE_BOUND_H
#define GCSOLVE_SOLVE_SPECIAL_CHANCE_RATE_BOUND_H

#include "solve/special/chance/hits.h"

/* In seconds. */
double rate_bound(const struct scenario *scenario, const struct hit_survey *survey);

#endif

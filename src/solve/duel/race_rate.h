/* A bound on a race that needs no states. */
#ifndef GCSOLVE_SOLVE_DUEL_RACE_RATE_H
#define GCSOLVE_SOLVE_DUEL_RACE_RATE_H

#include "solve/common/work.h"
#include "solve/model/instance.h"

/* No play wins in a shorter mean time, in steps of the grid. It is finite, and may be 0. */
double race_rate_bound(const struct instance *instance, struct work *work);

#endif

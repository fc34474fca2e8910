#ifndef GCSOLVE_SOLVE_RISING_CARRIER_BOUND_H
#define GCSOLVE_SOLVE_RISING_CARRIER_BOUND_H

#include "rules/scenario.h"
#include "solve/common/work.h"

/* A bound, in attacks, for the first `hits` hits of a chain that rises. It is close when a few
 * targets outlast all those that could carry the late hits to them. */
wide carrier_bound(const struct scenario *scenario, int hits, struct work *work);

#endif

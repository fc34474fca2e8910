/* A bound for a long fight that sees the clashes between its most urgent skills. */
#ifndef GCSOLVE_SOLVE_SPECIAL_SINGLE_PERIODIC_RELAXED_CYCLE_BOUND_H
#define GCSOLVE_SOLVE_SPECIAL_SINGLE_PERIODIC_RELAXED_CYCLE_BOUND_H

#include "solve/special/single/instance.h"

/* Improves `incumbent->bound`, with about `effort` units of work. It needs no common tick. False if
 * the instance has too many skills. */
bool relaxed_cycle_bound(const struct single *single, struct work *work,
                         struct incumbent *incumbent, int64_t effort);

#endif

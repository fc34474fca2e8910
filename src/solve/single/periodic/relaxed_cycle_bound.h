/* A bound for a long fight that sees the clashes between its most urgent moves. */
#ifndef GCSOLVE_SOLVE_SINGLE_PERIODIC_RELAXED_CYCLE_BOUND_H
#define GCSOLVE_SOLVE_SINGLE_PERIODIC_RELAXED_CYCLE_BOUND_H

#include "solve/single/instance.h"

/* Improves `best->bound`, with about `effort` units of work. It needs no common tick. False if
 * the duel has too many moves. */
bool steady_prove(const struct duel *duel, struct work *work, struct best *best, int64_t effort);

#endif

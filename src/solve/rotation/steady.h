/* A bound for a long fight that sees the clashes between its most urgent moves. */
#ifndef GCSOLVE_SOLVE_ROTATION_STEADY_H
#define GCSOLVE_SOLVE_ROTATION_STEADY_H

#include "solve/timed/duel.h"

/* Improves `best->bound`, with about `effort` units of work. It needs no common tick. False if
 * the duel has too many moves. */
bool steady_prove(const struct duel *duel, struct work *work, struct best *best, int64_t effort);

#endif

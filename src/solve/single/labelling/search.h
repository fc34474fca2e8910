/* Plans and proofs for fights of up to a few thousand casts. */
#ifndef GCSOLVE_SOLVE_SINGLE_LABELLING_SEARCH_H
#define GCSOLVE_SOLVE_SINGLE_LABELLING_SEARCH_H

#include "solve/single/instance.h"

/* Spends about `effort` units of work. Returns false at once if the fight is too long, has too
 * many moves, or has numbers too large. */
bool timeline_search(const struct duel *duel, struct work *work, struct best *best, int64_t effort);

#endif

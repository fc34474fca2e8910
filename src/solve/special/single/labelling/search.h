/* Plans and proofs for fights of up to a few thousand casts. */
#ifndef GCSOLVE_SOLVE_SPECIAL_SINGLE_LABELLING_SEARCH_H
#define GCSOLVE_SOLVE_SPECIAL_SINGLE_LABELLING_SEARCH_H

#include "solve/special/single/instance.h"

/* Spends about `effort` units of work. Returns false at once if the fight is too long, has too
 * many skills, or has numbers too large. */
bool labelling_search(const struct single *single, struct work *work, struct incumbent *incumbent,
                      int64_t effort);

#endif

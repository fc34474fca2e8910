/* A short plan for a fight of any length, under any limits. */
#ifndef GCSOLVE_SOLVE_SPECIAL_SINGLE_PERIODIC_BLOCK_HEURISTIC_H
#define GCSOLVE_SOLVE_SPECIAL_SINGLE_PERIODIC_BLOCK_HEURISTIC_H

#include "solve/special/single/instance.h"

/* Offers a few blocks, each repeated. It spends about `effort` units of work on finding them, and
 * a few million at least. */
void block_heuristic(const struct single *single, struct work *work, struct incumbent *incumbent,
                     int64_t effort);

#endif

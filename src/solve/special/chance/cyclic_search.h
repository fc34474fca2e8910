/* The schedule for a mean time, where some skill can be cast for ever. */
#ifndef GCSOLVE_SOLVE_SPECIAL_CHANCE_CYCLIC_SEARCH_H
#define GCSOLVE_SOLVE_SPECIAL_CHANCE_CYCLIC_SEARCH_H

#include "solve/special/chance/evaluate.h"

/* `exact` is the graph of all states, or NULL if they are too many. */
void cyclic_search(struct chance_solver *solver, const struct cast_graph *exact);

#endif

/* The part of a cyclic graph that fights use most, small enough for exact layers of HP. */
#ifndef GCSOLVE_SOLVE_SPECIAL_CHANCE_SUBGRAPH_H
#define GCSOLVE_SOLVE_SPECIAL_CHANCE_SUBGRAPH_H

#include "solve/special/chance/cast_graph.h"

/* Grows from the start along the edges with the most flow, to about `node_count` nodes. Each node
 * brings those that its hint leads to, so that no fight runs out of casts. */
struct cast_graph subgraph_by_flow(struct arena *arena, const struct cast_graph *graph,
                                   const float *flows, int node_count);

#endif

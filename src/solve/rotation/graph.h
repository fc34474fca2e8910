/* Every stance that a kit can reach, and the casts that lead from one to another. */
#ifndef GCSOLVE_SOLVE_ROTATION_GRAPH_H
#define GCSOLVE_SOLVE_ROTATION_GRAPH_H

#include "solve/rotation/kit.h"

enum { GRAPH_NODES_MAX = 1 << 18 };

struct arc {
    int64_t ticks;
    int to, move;
};

/* Node 0 is the start of the fight. */
struct graph {
    int node_count;
    int *first_arc; /* per node, and one more: its arcs end where the next node's begin */
    struct arc *arcs;
};

/* Builds the graph in work->scratch. False if it has more than `nodes_max` nodes, or a limit is
 * reached. */
bool graph_build(struct graph *graph, const struct kit *kit, struct work *work, int nodes_max);

/* Takes away every arc that leads to or from a closed node. */
void graph_close(struct graph *graph, const bool *closed);

#endif

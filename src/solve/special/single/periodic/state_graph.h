/* Every state that a kit can reach, and the casts that potential from one to another. */
#ifndef GCSOLVE_SOLVE_SPECIAL_SINGLE_PERIODIC_STATE_GRAPH_H
#define GCSOLVE_SOLVE_SPECIAL_SINGLE_PERIODIC_STATE_GRAPH_H

#include "solve/special/single/state_space.h"

enum { GRAPH_NODES_MAX = 1 << 18 };

struct arc {
    int64_t ticks;
    int to, skill;
};

/* Node 0 is the start of the fight. */
struct graph {
    int node_count;
    int *first_arc; /* per node, and one more: its arcs end where the next node's begin */
    struct arc *arcs;
};

/* Whether its tables outgrow a processor's cache, which makes every step slower. */
static inline bool graph_is_large(const struct graph *graph) {
    return graph->node_count > 1 << 14;
}

/* Builds the graph in work->scratch. False if it has more than `nodes_max` nodes, or a limit is
 * reached. Waits are rounded down to a multiple of `grain`: above 1, that makes the nodes fewer and
 * the paths quicker than real plans. It must not pass the cooldown of a skill with no cast time. */
bool graph_build(struct graph *graph, const struct state_space *space, struct work *work,
                 int nodes_max, int64_t grain);

/* Takes away every arc that potentials to or from a closed node. */
void graph_close(struct graph *graph, const bool *closed);

#endif

/* The strongly connected components of a graph, by Tarjan's method without recursion. */
#ifndef GCSOLVE_SOLVE_COMMON_COMPONENTS_H
#define GCSOLVE_SOLVE_COMMON_COMPONENTS_H

#include "base/arena.h"

struct digraph {
    int node_count;
    const int *first_arc; /* per node, and one more */
    const int *heads;     /* per arc; a negative one is left out */
};

/* A component comes after all that it leads to. Within it, most nodes come after their heads. */
struct components {
    int count;
    int *nodes;
    int *first; /* per component, and one more: where its nodes start */
    int *of;    /* per node */
};

/* `roots` is the order in which searches start, or NULL for that of the nodes. */
struct components components_find(struct arena *arena, struct digraph graph, const int *roots);

#endif

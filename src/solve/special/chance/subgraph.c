#include "solve/special/chance/subgraph.h"

#include "solve/common/heap.h"

/* Flows count in so many parts of a cast. */
#define FLOW_PARTS 0x1p24F

struct growth {
    const struct cast_graph *graph;
    const float *flows;
    bool *is_kept;
    int count;
    struct heap heap; /* the nodes that kept ones lead to, the most flow first */
};

static void keep(struct growth *growth, int node) {
    const struct cast_graph *graph = growth->graph;
    for (; !growth->is_kept[node];
         node = graph->edges[graph->first[node] + graph->hints[node]].to) {
        growth->is_kept[node] = true;
        growth->count++;
        for (int i = graph->first[node]; i < graph->first[node + 1]; i++)
            if (growth->flows[i] > 0)
                heap_push(&growth->heap,
                          (struct heap_entry){.key = -(int64_t)(growth->flows[i] * FLOW_PARTS),
                                              .item = graph->edges[i].to});
    }
}

/* The kept nodes, in their old order, and all edges between them. */
static struct cast_graph induced(struct arena *arena, const struct growth *growth) {
    const struct cast_graph *graph = growth->graph;
    int *numbers = ARENA_NEW(arena, int, graph->node_count);
    int edges = 0;
    for (int node = 0, count = 0; node < graph->node_count; node++) {
        numbers[node] = count;
        if (growth->is_kept[node]) {
            count++;
            edges += graph->first[node + 1] - graph->first[node];
        }
    }
    struct cast_graph part = {growth->count,
                              ARENA_ZERO(arena, int, growth->count + 1),
                              ARENA_NEW(arena, struct cast_edge, edges),
                              graph->tick,
                              .is_cyclic = true,
                              .hints = ARENA_ZERO(arena, int, growth->count),
                              .is_cut = true};
    edges = 0;
    for (int node = 0; node < graph->node_count; node++) {
        if (!growth->is_kept[node])
            continue;
        for (int i = graph->first[node]; i < graph->first[node + 1]; i++) {
            struct cast_edge edge = graph->edges[i];
            if (i == graph->first[node] + graph->hints[node])
                part.hints[numbers[node]] = edges - part.first[numbers[node]];
            if (growth->is_kept[edge.to])
                part.edges[edges++] = (struct cast_edge){edge.skill, numbers[edge.to], edge.time};
        }
        part.first[numbers[node] + 1] = edges;
    }
    return part;
}

struct cast_graph subgraph_by_flow(struct arena *arena, const struct cast_graph *graph,
                                   const float *flows, int node_count) {
    int used = 0;
    for (int i = 0; i < graph->first[graph->node_count]; i++)
        used += flows[i] > 0;
    struct growth growth = {graph, flows, ARENA_ZERO(arena, bool, graph->node_count),
                            .heap = {ARENA_NEW(arena, struct heap_entry, used), 0}};
    keep(&growth, 0);
    while (growth.count < node_count && growth.heap.count > 0)
        keep(&growth, (int)heap_pop(&growth.heap).item);
    return induced(arena, &growth);
}

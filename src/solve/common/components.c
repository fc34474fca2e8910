#include "solve/common/components.h"

enum { UNPLACED = -1 };

struct visit {
    int order, low; /* 0 until it is seen */
    int next_arc, caller;
    int first_left; /* how many nodes were waiting when it was entered */
};

struct finder {
    struct digraph graph;
    struct components found;
    struct visit *visits;
    int *left, left_count; /* nodes that the search has left, and that wait for their component */
    int seen;
};

static void enter(struct finder *finder, int head, int tail) {
    int order = ++finder->seen;
    finder->visits[head] =
        (struct visit){order, order, finder->graph.first_arc[head], tail, finder->left_count};
}

static void leave(struct finder *finder, int node) {
    const struct visit *visit = &finder->visits[node];
    struct components *found = &finder->found;
    finder->left[finder->left_count++] = node;
    if (visit->low != visit->order)
        return;
    int end = found->first[found->count];
    for (int i = visit->first_left; i < finder->left_count; i++) {
        found->nodes[end++] = finder->left[i];
        found->of[finder->left[i]] = found->count;
    }
    finder->left_count = visit->first_left;
    found->first[++found->count] = end;
}

static void search_from(struct finder *finder, int node) {
    enter(finder, node, -1);
    while (node >= 0) {
        struct visit *visit = &finder->visits[node];
        if (visit->next_arc == finder->graph.first_arc[node + 1]) {
            leave(finder, node);
            node = visit->caller;
            continue;
        }
        int head = finder->graph.heads[visit->next_arc];
        if (head >= 0 && finder->visits[head].order == 0) {
            enter(finder, head, node);
            node = head; /* the arc is taken up again on the way back */
            continue;
        }
        if (head >= 0 && finder->found.of[head] == UNPLACED &&
            finder->visits[head].low < visit->low)
            visit->low = finder->visits[head].low;
        visit->next_arc++;
    }
}

struct components components_find(struct arena *arena, struct digraph graph, const int *roots) {
    int count = graph.node_count;
    struct finder finder = {.graph = graph,
                            .found = {.nodes = ARENA_NEW(arena, int, count),
                                      .first = ARENA_ZERO(arena, int, count + 1),
                                      .of = ARENA_NEW(arena, int, count)}};
    struct arena_mark mark = arena_mark(arena);
    finder.visits = ARENA_ZERO(arena, struct visit, count);
    finder.left = ARENA_NEW(arena, int, count);
    for (int node = 0; node < count; node++)
        finder.found.of[node] = UNPLACED;
    for (int i = 0; i < count; i++)
        if (finder.visits[roots ? roots[i] : i].order == 0)
            search_from(&finder, roots ? roots[i] : i);
    arena_release(arena, mark);
    return finder.found;
}

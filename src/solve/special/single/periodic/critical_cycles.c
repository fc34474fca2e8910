/* The families are the strongly connected parts of the arcs that lose nothing (Tarjan's method,
 * with a stack of its own). A breadth-first walk from each one's first node finds a short loop.
 *
 * Cost: a few dozen passes over the arcs. */
#include "solve/special/single/periodic/critical_cycles.h"

enum { DONE = INT32_MAX, NODE_WORK = 20, ARC_WORK = 8 };

struct visit {
    int order, low; /* 0 until it is seen; `order` is DONE once its part is known */
    int next_arc, caller;
    int64_t ticks; /* from its anchor; negative until it is reached */
};

struct finder {
    const struct cycle *cycle;
    struct critical_cycles *critical;
    struct visit *visits;
    int *open, open_count; /* nodes whose part is not known yet */
    int *queue;
    int seen;
};

/* Looks for a loop through `anchor` among the open nodes from it on. */
static void find_loop(struct finder *finder, int anchor) {
    const struct graph *graph = finder->cycle->graph;
    struct visit *visits = finder->visits;
    int count = 0;
    finder->queue[count++] = anchor;
    for (int at = 0; at < count; at++) {
        int node = finder->queue[at];
        for (int i = graph->first_arc[node]; i < graph->first_arc[node + 1]; i++) {
            const struct arc *arc = &graph->arcs[i];
            if (visits[arc->to].order == DONE || visits[arc->to].ticks >= 0 ||
                cycle_reduced_cost(finder->cycle, node, arc) > 0)
                continue;
            visits[arc->to].ticks = (node == anchor ? 0 : visits[node].ticks) + arc->ticks;
            finder->critical->links[arc->to] = (struct link){node, arc->skill};
            if (arc->to == anchor) {
                finder->critical->loop_ticks[anchor] = visits[anchor].ticks;
                return;
            }
            finder->queue[count++] = arc->to;
        }
    }
}

static void close_part(struct finder *finder, int first) {
    find_loop(finder, first);
    for (int node = -1; node != first;) {
        node = finder->open[--finder->open_count];
        finder->visits[node].order = finder->visits[node].low = DONE;
        finder->critical->in_component[node] = finder->critical->loop_ticks[first] > 0;
    }
}

static void enter(struct finder *finder, int node, int caller) {
    int order = ++finder->seen;
    finder->visits[node] =
        (struct visit){order, order, finder->cycle->graph->first_arc[node], caller, -1};
    finder->open[finder->open_count++] = node;
}

static void search_from(struct finder *finder, int node) {
    const struct graph *graph = finder->cycle->graph;
    enter(finder, node, -1);
    while (node >= 0) {
        struct visit *visit = &finder->visits[node];
        if (visit->next_arc == graph->first_arc[node + 1]) {
            if (visit->low == visit->order)
                close_part(finder, node);
            node = visit->caller;
            continue;
        }
        const struct arc *arc = &graph->arcs[visit->next_arc];
        const struct visit *target = &finder->visits[arc->to];
        bool tight = cycle_reduced_cost(finder->cycle, node, arc) == 0;
        if (tight && target->order == 0) {
            enter(finder, arc->to, node);
            node = arc->to; /* the arc is taken up again on the way back */
            continue;
        }
        if (tight && target->low < visit->low)
            visit->low = target->low;
        visit->next_arc++;
    }
}

static bool find_approaches(struct critical_cycles *critical, const struct cycle *cycle,
                            struct budget *budget) {
    const struct graph *graph = cycle->graph;
    int64_t *approach = critical->approach;
    for (int node = 0; node < graph->node_count; node++)
        approach[node] = critical->in_component[node] ? 0 : REDUCED_COST_MAX;
    for (bool changed = true; changed;) {
        changed = false;
        for (int node = graph->node_count - 1; node >= 0; node--) {
            for (int i = graph->first_arc[node]; i < graph->first_arc[node + 1]; i++) {
                const struct arc *arc = &graph->arcs[i];
                if (approach[arc->to] >= approach[node])
                    continue;
                wide cost = approach[arc->to] + cycle_reduced_cost(cycle, node, arc);
                changed = changed || cost < approach[node];
                approach[node] = (int64_t)wide_min(cost, approach[node]);
            }
        }
        if (!budget_spend(budget, (int64_t)ARC_WORK * graph->first_arc[graph->node_count]))
            return false;
    }
    return true;
}

bool critical_cycles_find(struct critical_cycles *critical, const struct cycle *cycle,
                          struct work *work) {
    struct arena *scratch = work->scratch;
    int nodes = cycle->graph->node_count;
    *critical = (struct critical_cycles){.in_component = ARENA_TRY(scratch, bool, nodes),
                                         .loop_ticks = ARENA_TRY(scratch, int64_t, nodes),
                                         .approach = ARENA_TRY(scratch, int64_t, nodes),
                                         .links = ARENA_TRY(scratch, struct link, nodes)};
    struct arena_mark mark = arena_mark(scratch);
    struct finder finder = {.cycle = cycle,
                            .critical = critical,
                            .visits = ARENA_TRY(scratch, struct visit, nodes),
                            .open = ARENA_TRY(scratch, int, nodes),
                            .queue = ARENA_TRY(scratch, int, nodes)};
    bool found =
        critical->in_component && critical->loop_ticks && critical->approach && critical->links &&
        finder.visits && finder.open && finder.queue &&
        budget_spend(&work->budget, (int64_t)NODE_WORK * nodes +
                                        (int64_t)ARC_WORK * cycle->graph->first_arc[nodes]);
    if (found) {
        memset(critical->loop_ticks, 0, (size_t)nodes * sizeof *critical->loop_ticks);
        memset(finder.visits, 0, (size_t)nodes * sizeof *finder.visits);
        for (int node = 0; node < nodes; node++)
            if (finder.visits[node].order == 0)
                search_from(&finder, node);
    }
    arena_release(scratch, mark);
    return found && find_approaches(critical, cycle, &work->budget);
}

/* Policy iteration, in integers. Each node chooses an arc or stops. A cycle among the choices that
 * beats the rate so far becomes the rate; every cycle is then broken, so that each node's potential
 * is the gain along its choices. Nodes switch to better arcs until none can, and the potentials
 * then prove that no cycle beats the rate.
 *
 * Cost: a few dozen passes over the arcs. */
#include "solve/special/single/periodic/max_cycle_ratio.h"

enum { UNSEEN = -1, STOP = -1, NODE_WORK = 14, ARC_WORK = 5 };

bool cycle_open(struct cycle *cycle, const struct graph *graph, const int64_t *rewards,
                struct work *work) {
    int nodes = graph->node_count;
    *cycle = (struct cycle){.graph = graph,
                            .rewards = rewards,
                            .potential = ARENA_TRY(work->scratch, wide, nodes),
                            .choice = ARENA_TRY(work->scratch, int, nodes),
                            .marks = ARENA_TRY(work->scratch, int, nodes),
                            .stack = ARENA_TRY(work->scratch, int, nodes)};
    if (!cycle->potential || !cycle->choice || !cycle->marks || !cycle->stack)
        return false;
    cycle_restart(cycle);
    return true;
}

void cycle_restart(struct cycle *cycle) {
    for (int node = 0; node < cycle->graph->node_count; node++)
        cycle->choice[node] = STOP;
    memset(cycle->casts, 0, sizeof cycle->casts);
    cycle->round_ticks = 1;
}

static void take_rate(struct cycle *cycle) {
    int64_t reward = 0;
    for (int skill = 0; skill < SPACE_SKILLS_MAX; skill++)
        reward += cycle->casts[skill] > 0 ? cycle->casts[skill] * cycle->rewards[skill] : 0;
    int64_t factor = (int64_t)wide_gcd(reward, cycle->round_ticks);
    cycle->reward = reward / factor;
    cycle->ticks = cycle->round_ticks / factor;
}

/* Weighs the cycle of choices through `start`, and breaks it there. */
static void take_cycle(struct cycle *cycle, int start) {
    const struct arc *arcs = cycle->graph->arcs;
    wide gain = 0;
    int length = 0;
    for (int node = start; length == 0 || node != start; node = arcs[cycle->choice[node]].to) {
        gain += cycle_gain(cycle, &arcs[cycle->choice[node]]);
        length++;
    }
    if (gain > 0) {
        memset(cycle->casts, 0, sizeof cycle->casts);
        cycle->round_ticks = 0;
        for (int i = 0, node = start; i < length; i++, node = arcs[cycle->choice[node]].to) {
            cycle->casts[arcs[cycle->choice[node]].skill]++;
            cycle->round_ticks += arcs[cycle->choice[node]].ticks;
        }
        take_rate(cycle);
    }
    cycle->choice[start] = STOP;
}

/* Breaks the cycles, and leaves in `stack` an order in which each node follows its choice. */
static void order_choices(struct cycle *cycle) {
    const struct graph *graph = cycle->graph;
    for (int node = 0; node < graph->node_count; node++)
        cycle->marks[node] = UNSEEN;
    int placed = 0;
    for (int start = 0; start < graph->node_count; start++) {
        int first = placed;
        int node = start;
        while (node != STOP && cycle->marks[node] == UNSEEN) {
            cycle->marks[node] = start;
            cycle->stack[placed++] = node;
            node = cycle->choice[node] == STOP ? STOP : graph->arcs[cycle->choice[node]].to;
        }
        if (node != STOP && cycle->marks[node] == start)
            take_cycle(cycle, cycle->stack[placed - 1]);
        for (int last = placed - 1; first < last; first++, last--) {
            int swapped = cycle->stack[first];
            cycle->stack[first] = cycle->stack[last];
            cycle->stack[last] = swapped;
        }
    }
}

static void follow_choices(struct cycle *cycle) {
    for (int i = 0; i < cycle->graph->node_count; i++) {
        int node = cycle->stack[i];
        wide potential = 0;
        if (cycle->choice[node] != STOP) {
            const struct arc *arc = &cycle->graph->arcs[cycle->choice[node]];
            potential = cycle_gain(cycle, arc) + cycle->potential[arc->to];
        }
        if (potential < 0)
            cycle->choice[node] = STOP;
        cycle->potential[node] = wide_max(potential, 0);
    }
}

static bool improve_choices(struct cycle *cycle) {
    const struct graph *graph = cycle->graph;
    bool improved = false;
    for (int node = graph->node_count - 1; node >= 0; node--) {
        for (int i = graph->first_arc[node]; i < graph->first_arc[node + 1]; i++) {
            const struct arc *arc = &graph->arcs[i];
            wide potential = cycle_gain(cycle, arc) + cycle->potential[arc->to];
            if (potential > cycle->potential[node]) {
                cycle->potential[node] = potential;
                cycle->choice[node] = i;
                improved = true;
            }
        }
    }
    return improved;
}

bool cycle_solve(struct cycle *cycle, struct budget *budget) {
    const struct graph *graph = cycle->graph;
    int64_t pass = (int64_t)NODE_WORK * graph->node_count +
                   (int64_t)ARC_WORK * graph->first_arc[graph->node_count];
    pass *= graph_is_large(graph) ? 2 : 1;
    take_rate(cycle);
    while (budget_spend(budget, pass)) {
        order_choices(cycle);
        follow_choices(cycle);
        if (!improve_choices(cycle))
            return true;
    }
    return false;
}

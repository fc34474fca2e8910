/* The graph is built by a breadth-first walk from the start, with a hash table of the states
 * seen.
 *
 * Its best cycle is found by policy iteration, in integers. Each node chooses an arc or stops. A
 * cycle among the choices that beats the rate so far becomes the rate. Every cycle is then
 * broken, so that each node's potential is the gain along its choices. Nodes switch to better
 * arcs until none can, and the potentials then prove that no cycle beats the rate.
 *
 * Cost: a state's width for each arc to build it, and a few dozen passes over the arcs to solve
 * it. */
#include "solve/special/single/periodic/state_graph.h"

#include "solve/common/hash_index.h"

/* The room for arcs, on average: space_options leaves few skills to try. */
enum { ARCS_PER_NODE = 6 };

enum { ARC_WORK = 25, FIELD_WORK = 4, MISS_WORK = 100 };

struct builder {
    struct state_graph *graph;
    int64_t grain;
    struct hash_index states; /* numbered as the nodes are */
};

/* The place in which to build a state for find_node. */
static int64_t *next_state(const struct builder *builder) {
    return hash_index_key(&builder->states, builder->states.count);
}

/* The node of that state; a new one if need be. */
static int find_node(struct builder *builder) {
    int node = hash_index_add(&builder->states, next_state(builder));
    builder->graph->node_count = builder->states.count;
    return node;
}

static bool walk(struct builder *builder, const struct state_space *space, struct budget *budget,
                 int nodes_max) {
    struct state_graph *graph = builder->graph;
    int arc_count = 0;
    for (int node = 0; node < graph->node_count; node++) {
        graph->first_arc[node] = arc_count;
        const int64_t *state = hash_index_key(&builder->states, node);
        for (uint64_t left = space_options(space, state); left != 0; left &= left - 1) {
            if (graph->node_count == nodes_max || arc_count == nodes_max * ARCS_PER_NODE ||
                !budget_spend(budget, ARC_WORK + FIELD_WORK * space->width +
                                          (graph_is_large(graph) ? MISS_WORK : 0)))
                return false;
            int skill = __builtin_ctzll(left);
            int64_t *next = next_state(builder);
            int64_t ticks = space_cast(space, state, skill, next);
            for (int i = 0; i < space->count && builder->grain > 1; i++)
                if (next[i] > 0)
                    next[i] -= next[i] % builder->grain;
            graph->arcs[arc_count++] = (struct arc){ticks, find_node(builder), skill};
        }
    }
    graph->first_arc[graph->node_count] = arc_count;
    return true;
}

bool graph_build(struct state_graph *graph, const struct state_space *space, struct work *work,
                 int nodes_max, int64_t grain) {
    /* Otherwise a cycle could take no time. */
    for (int i = 0; i < space->count; i++)
        assert(space->skills[i].cast > 0 || grain <= space->skills[i].cooldown);
    *graph = (struct state_graph){
        .first_arc = ARENA_TRY(work->scratch, int, nodes_max + 1),
        .arcs = ARENA_TRY(work->scratch, struct arc, nodes_max * ARCS_PER_NODE)};
    struct arena_mark mark = arena_mark(work->scratch);
    struct builder builder = {.graph = graph, .grain = grain};
    bool built = graph->first_arc && graph->arcs &&
                 hash_index_open(&builder.states, work->scratch, space->width, nodes_max);
    if (built) {
        memset(next_state(&builder), 0, (size_t)space->width * sizeof(int64_t));
        budget_spend(&work->budget, nodes_max);
        find_node(&builder);
        built = walk(&builder, space, &work->budget, nodes_max);
    }
    arena_release(work->scratch, mark);
    return built;
}

void graph_close(struct state_graph *graph, const bool *closed) {
    int kept = 0;
    for (int node = 0, i = 0; node < graph->node_count; node++) {
        graph->first_arc[node] = kept;
        for (; i < graph->first_arc[node + 1]; i++)
            if (!closed[node] && !closed[graph->arcs[i].to])
                graph->arcs[kept++] = graph->arcs[i];
    }
    graph->first_arc[graph->node_count] = kept;
}

enum { UNSEEN = -1, STOP = -1, PASS_NODE_WORK = 14, PASS_ARC_WORK = 5 };

bool cycle_open(struct cycle *cycle, const struct state_graph *graph, const int64_t *rewards,
                struct work *work) {
    int nodes = graph->node_count;
    *cycle = (struct cycle){.graph = graph,
                            .rewards = rewards,
                            .potential = ARENA_TRY(work->scratch, wide, nodes),
                            .choice = ARENA_TRY(work->scratch, int, nodes),
                            .walk_of = ARENA_TRY(work->scratch, int, nodes),
                            .stack = ARENA_TRY(work->scratch, int, nodes)};
    if (!cycle->potential || !cycle->choice || !cycle->walk_of || !cycle->stack)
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
        if (cycle->casts[skill] > 0)
            reward += cycle->casts[skill] * cycle->rewards[skill];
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
    const struct state_graph *graph = cycle->graph;
    for (int node = 0; node < graph->node_count; node++)
        cycle->walk_of[node] = UNSEEN;
    int placed = 0;
    for (int start = 0; start < graph->node_count; start++) {
        int first = placed;
        int node = start;
        while (node != STOP && cycle->walk_of[node] == UNSEEN) {
            cycle->walk_of[node] = start;
            cycle->stack[placed++] = node;
            node = cycle->choice[node] == STOP ? STOP : graph->arcs[cycle->choice[node]].to;
        }
        if (node != STOP && cycle->walk_of[node] == start)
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
    const struct state_graph *graph = cycle->graph;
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
    const struct state_graph *graph = cycle->graph;
    int64_t pass = (int64_t)PASS_NODE_WORK * graph->node_count +
                   (int64_t)PASS_ARC_WORK * graph->first_arc[graph->node_count];
    if (graph_is_large(graph))
        pass *= 2;
    take_rate(cycle);
    while (budget_spend(budget, pass)) {
        order_choices(cycle);
        follow_choices(cycle);
        if (!improve_choices(cycle))
            return true;
    }
    return false;
}

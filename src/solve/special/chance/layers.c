#include "solve/special/chance/layers.h"

enum { SWITCHES_PER_BLOCK = 2000, SWITCHES_MAX = 3000000 };

struct switch_block {
    struct switch_block *before;
    int count;
    struct switch_point points[SWITCHES_PER_BLOCK];
};

bool pass_log(struct layer_pass *pass, struct switch_point point) {
    if (!pass->log || pass->log->count == SWITCHES_PER_BLOCK) {
        struct switch_block *block = pass->switch_count < SWITCHES_MAX
                                         ? ARENA_TRY(pass->work->scratch, struct switch_block, 1)
                                         : NULL;
        if (!block)
            return false;
        block->before = pass->log;
        block->count = 0;
        pass->log = block;
    }
    pass->log->points[pass->log->count++] = point;
    pass->switch_count++;
    return true;
}

static struct choice choice_of(const struct cast_graph *graph, int above, int edge) {
    if (edge == POLICY_GIVES_UP)
        return (struct choice){above, POLICY_GIVES_UP, 0, 0};
    const struct cast_edge *cast = &graph->edges[edge];
    return (struct choice){above, cast->skill, cast->to, cast->time};
}

/* The log is read backward, so that each node's choices run from more HP to less. */
static void list_choices(const struct layer_pass *pass, int *first, struct choice *choices) {
    const struct cast_graph *graph = pass->graph;
    int *ends = ARENA_ZERO(pass->work->scratch, int, graph->node_count);
    for (const struct switch_block *block = pass->log; block; block = block->before)
        for (int i = 0; i < block->count; i++)
            ends[block->points[i].node] += block->points[i].layer <= pass->depth;
    first[0] = 0;
    for (int node = 0; node < graph->node_count; node++) {
        bool leads = pass->rotation || ends[node] == 0;
        first[node + 1] = first[node] + ends[node] + leads;
        ends[node] = first[node] + leads;
        if (leads)
            choices[first[node]] = choice_of(
                graph, pass->depth, pass->rotation ? pass->rotation[node] : POLICY_GIVES_UP);
    }
    for (const struct switch_block *block = pass->log; block; block = block->before)
        for (const struct switch_point *point = block->points + block->count;
             point-- > block->points;)
            if (point->layer <= pass->depth)
                choices[ends[point->node]++] = choice_of(graph, point->layer - 1, point->edge);
    for (int node = 0; node < graph->node_count; node++)
        choices[first[node + 1] - 1].above = 0;
}

/* Per node, its number among those that the choices reach, from 1; or 0. */
static int *number_reached(struct arena *arena, int nodes, const int *first,
                           const struct choice *choices) {
    int *numbers = ARENA_ZERO(arena, int, nodes);
    int *queue = ARENA_NEW(arena, int, nodes);
    queue[0] = 0;
    numbers[0] = 1;
    for (int at = 0, count = 1; at < count; at++) {
        for (int i = first[queue[at]]; i < first[queue[at] + 1]; i++) {
            if (numbers[choices[i].next] == 0)
                queue[count++] = choices[i].next;
            numbers[choices[i].next] = 1;
        }
    }
    for (int node = 0, count = 0; node < nodes; node++)
        if (numbers[node] != 0)
            numbers[node] = ++count;
    return numbers;
}

const struct policy *pass_policy(const struct layer_pass *pass) {
    struct arena *scratch = pass->work->scratch;
    struct arena *keep = pass->work->keep;
    int nodes = pass->graph->node_count;
    int *first = ARENA_NEW(scratch, int, nodes + 1);
    struct choice *choices = ARENA_NEW(scratch, struct choice, pass->switch_count + nodes);
    list_choices(pass, first, choices);
    const int *numbers = number_reached(scratch, nodes, first, choices);
    struct policy policy = {
        .unit = pass->hits->unit, .depth = pass->depth, .tick = pass->graph->tick};
    int count = 0;
    for (int node = 0; node < nodes; node++) {
        int from = first[node];
        int to = first[node + 1];
        if (numbers[node] == 0)
            continue;
        first[policy.node_count++] = count;
        for (int i = from; i < to; i++, count++) {
            choices[count] = choices[i];
            choices[count].next = numbers[choices[i].next] - 1;
        }
    }
    first[policy.node_count] = count;
    policy.first = ARENA_COPY(keep, int, first, policy.node_count + 1);
    policy.choices = ARENA_COPY(keep, struct choice, choices, count);
    if (pass->tops)
        policy.tops = ARENA_COPY(keep, wide, pass->tops, pass->depth + 1);
    return ARENA_COPY(keep, struct policy, &policy, 1);
}

struct incoming_edges incoming_edges_find(struct arena *arena, const struct cast_graph *graph) {
    int edges = graph->first[graph->node_count];
    struct incoming_edges incoming_edges = {
        ARENA_NEW(arena, int, edges), ARENA_ZERO(arena, int, graph->node_count + 2),
        ARENA_NEW(arena, int, edges), ARENA_NEW(arena, bool, edges), 0};
    struct arena_mark mark = arena_mark(arena);
    int *incoming = ARENA_NEW(arena, int, edges);
    int *ends = ARENA_ZERO(arena, int, graph->node_count + 2);
    for (int edge = 0; edge < edges; edge++)
        ends[graph->edges[edge].to + 2]++;
    for (int node = 0; node < graph->node_count; node++)
        ends[node + 2] += ends[node + 1];
    for (int edge = 0; edge < edges; edge++)
        incoming[ends[graph->edges[edge].to + 1]++] = edge;
    for (int node = 0; node < graph->node_count; node++) {
        for (const int *edge = incoming + ends[node]; edge < incoming + ends[node + 1]; edge++) {
            bool loops = *edge >= graph->first[node] && *edge < graph->first[node + 1];
            int number = incoming_edges.first[node];
            while (number < incoming_edges.count &&
                   (incoming_edges.skills[number] != graph->edges[*edge].skill ||
                    incoming_edges.loops[number] != loops))
                number++;
            incoming_edges.count += number == incoming_edges.count;
            incoming_edges.skills[number] = graph->edges[*edge].skill;
            incoming_edges.loops[number] = loops;
            incoming_edges.of_edge[*edge] = number;
        }
        incoming_edges.first[node + 1] = incoming_edges.count;
    }
    arena_release(arena, mark);
    return incoming_edges;
}

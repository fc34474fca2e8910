/* The pass for a graph without cycles: node by node from the last, each over just the layers
 * that a fight can have there and still win from.
 *
 * For odds, the cost is the chance of no kill, which is certain above a node's reach. For a mean
 * time, a cast is allowed only as far as the kill stays sure. */
#include "solve/common/arithmetic.h"
#include "solve/common/kernels.h"
#include "solve/special/chance/layers.h"

#include <assert.h>

/* Work, beside that for each layer: to set an edge up, and to start on a node, a cast and a loop.
 */
enum { EDGE_WORK = 60, NODE_WORK = 20, CAST_WORK = 150, LOOP_WORK = 15 };

struct window {
    int low, high;
};

struct arrival_values {
    uint64_t *values; /* the expected cost after the cast, from layer `window.low` */
    struct window window;
    int users;
};

struct induction {
    struct layer_pass *pass;
    const struct cast_graph *graph;
    struct incoming_edges incoming;
    struct window *windows; /* per node */
    int *reach;             /* per node: the most layers that can be killed, or surely be */
    struct arrival_values *after;
    int depth;           /* the most casts */
    wide longest;        /* time, in ticks */
    uint64_t failure;    /* the cost of no kill */
    int tick_shift;      /* a tick costs 2 to this power */
    uint64_t *spare[32]; /* free rooms, by the bits of their size; each starts with the next one */
    uint64_t *line;      /* per layer: the costs of the node in hand */
    uint64_t *sliding;   /* the sums of a run of hits, one for each phase of its stride */
};

static int size_of(struct window window) {
    return window.high < window.low ? 0 : window.high - window.low + 1;
}

static int surely(const struct hit_spread *spread) {
    return spread->miss > 0 ? 0 : spread->least;
}

static int reach_by(const struct induction *run, const struct cast_edge *edge) {
    const struct hit_spread *spread = &run->pass->hits->spreads[edge->skill];
    return (int)wide_min(run->reach[edge->to] +
                             (run->pass->asks_time ? surely(spread) : spread->most),
                         run->pass->hits->layers);
}

static void find_reach(struct induction *run) {
    const struct cast_graph *graph = run->graph;
    struct arena *scratch = run->pass->work->scratch;
    struct arena_mark mark = arena_mark(scratch);
    int *casts = ARENA_ZERO(scratch, int, graph->node_count);
    wide *times = ARENA_ZERO(scratch, wide, graph->node_count);
    for (int node = graph->node_count - 1; node >= 0; node--) {
        for (const struct cast_edge *edge = graph->edges + graph->first[node];
             edge < graph->edges + graph->first[node + 1]; edge++) {
            run->reach[node] = (int)wide_max(run->reach[node], reach_by(run, edge));
            casts[node] = (int)wide_max(casts[node], casts[edge->to] + 1);
            times[node] = wide_max(times[node], times[edge->to] + edge->time);
        }
    }
    run->depth = casts[0];
    run->longest = times[0];
    arena_release(scratch, mark);
}

static void widen(struct window *window, int low, int high) {
    if (low < window->low)
        window->low = low;
    if (high > window->high)
        window->high = high;
}

/* The part of a node's window in which the edge can win. */
static struct window window_by(const struct induction *run, int node,
                               const struct cast_edge *edge) {
    return (struct window){run->windows[node].low,
                           (int)wide_min(run->windows[node].high, reach_by(run, edge))};
}

static void find_windows(struct induction *run) {
    const struct cast_graph *graph = run->graph;
    const struct window none = {INT32_MAX, 0};
    for (int node = 0; node < graph->node_count; node++)
        run->windows[node] = none;
    for (int i = 0; i < run->incoming.count; i++)
        run->after[i] = (struct arrival_values){.window = none};
    run->windows[0].low = run->windows[0].high = (int)run->pass->hits->layers;
    for (int node = 0; node < graph->node_count; node++) {
        run->windows[node].high = (int)wide_min(run->windows[node].high, run->reach[node]);
        for (int i = graph->first[node]; i < graph->first[node + 1]; i++) {
            const struct cast_edge *edge = &graph->edges[i];
            const struct hit_spread *spread = &run->pass->hits->spreads[edge->skill];
            struct window from = window_by(run, node, edge);
            if (size_of(from) == 0)
                continue;
            widen(&run->after[run->incoming.of_edge[i]].window, from.low, from.high);
            run->after[run->incoming.of_edge[i]].users++;
            widen(&run->windows[edge->to], (int)wide_max(1, from.low - spread->most),
                  from.high - surely(spread));
        }
    }
}

static struct induction induction_new(struct layer_pass *pass) {
    struct arena *scratch = pass->work->scratch;
    const struct cast_graph *graph = pass->graph;
    struct induction run = {pass, graph, incoming_edges_find(scratch, graph),
                            ARENA_NEW(scratch, struct window, graph->node_count),
                            .reach = ARENA_ZERO(scratch, int, graph->node_count)};
    run.after = ARENA_NEW(scratch, struct arrival_values, run.incoming.count);
    find_reach(&run);
    find_windows(&run);
    budget_spend(&pass->work->budget, EDGE_WORK * (int64_t)graph->first[graph->node_count]);
    return run;
}

static int64_t work_at(const struct induction *run, int node) {
    int64_t work = (int64_t)size_of(run->windows[node]) *
                   (2 + run->graph->first[node + 1] - run->graph->first[node]);
    for (int i = run->incoming.first[node]; i < run->incoming.first[node + 1]; i++) {
        const struct hit_spread *spread = &run->pass->hits->spreads[run->incoming.skills[i]];
        int64_t size = size_of(run->after[i].window);
        if (size > 0)
            work += CAST_WORK + spread->most + (size + LOOP_WORK) * (2 + spread->run_count);
    }
    return work + NODE_WORK;
}

int64_t induction_estimate(const struct layer_pass *pass) {
    struct layer_pass copy = *pass;
    struct arena_mark mark = arena_mark(pass->work->scratch);
    struct induction run = induction_new(&copy);
    int64_t work = 0;
    for (int node = 0; node < pass->graph->node_count; node++)
        work += work_at(&run, node);
    arena_release(pass->work->scratch, mark);
    return work;
}

static uint64_t *take_room(struct induction *run, int size) {
    int size_class = bits_of(size - 1);
    uint64_t *room = run->spare[size_class];
    if (!room)
        return ARENA_TRY(run->pass->work->scratch, uint64_t, (size_t)1 << size_class);
    memcpy((void *)&run->spare[size_class], room, sizeof(void *));
    return room;
}

static void give_room(struct induction *run, uint64_t *room, int size) {
    memcpy(room, (void *)&run->spare[bits_of(size - 1)], sizeof(void *));
    run->spare[bits_of(size - 1)] = room;
}

static uint64_t cost_of(const struct induction *run, const struct cast_edge *edge) {
    wide time = run->pass->asks_time ? edge->time : 0;
    return (uint64_t)(run->tick_shift >= 0 ? time << run->tick_shift : time >> -run->tick_shift);
}

static const uint64_t *values_of(const struct induction *run, int edge, int layer) {
    const struct arrival_values *after = &run->after[run->incoming.of_edge[edge]];
    return after->values + (layer - after->window.low);
}

/* A choice stays while it is as good as the best, but for rounding, so that ties do not flicker. */
static bool log_choices(struct induction *run, int node) {
    const struct cast_graph *graph = run->graph;
    struct window window = run->windows[node];
    uint64_t slack = 4 * ((uint64_t)run->pass->hits->most_runs + 2);
    for (int layer = window.low; layer <= window.high;) {
        int chosen = POLICY_GIVES_UP;
        int longest = 0;
        for (int i = graph->first[node]; i < graph->first[node + 1]; i++) {
            int count = window_by(run, node, &graph->edges[i]).high - layer + 1;
            if (count > longest)
                count = count_within(run->line + layer, count, values_of(run, i, layer),
                                     cost_of(run, &graph->edges[i]), slack);
            if (count > longest) {
                chosen = i;
                longest = count;
            }
        }
        assert(longest > 0);
        if (!pass_log(run->pass, (struct switch_point){node, layer, chosen}))
            return false;
        layer += longest;
    }
    return run->pass->asks_time || window.high < run->reach[node] || size_of(window) == 0 ||
           pass_log(run->pass, (struct switch_point){node, window.high + 1, POLICY_GIVES_UP});
}

/* Leaves the node's costs in the line. */
static bool choose(struct induction *run, int node) {
    const struct cast_graph *graph = run->graph;
    struct window window = run->windows[node];
    if (size_of(window) > 0)
        fill_with(run->line + window.low, size_of(window), INT64_MAX);
    for (int i = graph->first[node]; i < graph->first[node + 1]; i++) {
        int count = size_of(window_by(run, node, &graph->edges[i]));
        if (count > 0)
            take_least(run->line + window.low, count, values_of(run, i, window.low),
                       cost_of(run, &graph->edges[i]));
    }
    if (run->pass->wants_policy && !log_choices(run, node))
        return false;
    for (int i = graph->first[node]; i < graph->first[node + 1]; i++) {
        struct arrival_values *after = &run->after[run->incoming.of_edge[i]];
        if (size_of(window_by(run, node, &graph->edges[i])) > 0 && --after->users == 0)
            give_room(run, after->values, size_of(after->window));
    }
    return true;
}

static void expect_run(const struct induction *run, const struct layer_run *hits,
                       struct arrival_values *after) {
    int count = size_of(after->window);
    const uint64_t *enters = run->line + after->window.low - hits->first;
    int span = hits->count * hits->stride;
    if (hits->count == 1) {
        add_weighed(after->values, after->values, count, enters, hits->weight);
        return;
    }
    for (int phase = 0; phase < hits->stride && phase < count; phase++) {
        uint64_t sum = 0;
        for (int back = hits->stride; back <= span; back += hits->stride)
            sum += enters[phase - back];
        run->sliding[phase] = sum;
    }
    add_run(after->values, count, enters, enters - span, run->sliding, hits->stride, 0,
            hits->weight);
}

/* The line's other layers are stale. They enter only sums that no fight reaches, or that they leave
 * again first. */
static bool expect(struct induction *run, int node) {
    int top = 0;
    for (int i = run->incoming.first[node]; i < run->incoming.first[node + 1]; i++)
        if (run->after[i].window.high > top)
            top = run->after[i].window.high;
    fill_with(run->line + run->reach[node] + 1, top - run->reach[node], run->failure);
    for (int i = run->incoming.first[node]; i < run->incoming.first[node + 1]; i++) {
        const struct hit_spread *spread = &run->pass->hits->spreads[run->incoming.skills[i]];
        struct arrival_values *after = &run->after[i];
        int count = size_of(after->window);
        if (count == 0)
            continue;
        after->values = take_room(run, count);
        if (!after->values)
            return false;
        memset(after->values, 0, (size_t)count * sizeof *after->values);
        if (spread->miss > 0)
            add_weighed(after->values, after->values, count, run->line + after->window.low,
                        spread->miss);
        for (int k = 0; k < spread->run_count; k++)
            expect_run(run, &spread->runs[k], after);
    }
    return true;
}

static wide in_billionths(const struct induction *run, wide cost, bool up) {
    if (!run->pass->asks_time)
        return scale(cost, BILLION, run->failure).whole + up;
    wide per_tick = run->graph->tick * (BILLION / DECIMAL_ONE);
    if (run->tick_shift < 0)
        return wide_mul(cost << -run->tick_shift, per_tick);
    return wide_add(scale(cost, per_tick, (wide)1 << run->tick_shift).whole, up);
}

bool induction_run(struct layer_pass *pass) {
    const struct hit_table *hits = pass->hits;
    struct induction run = induction_new(pass);
    int layers = (int)hits->layers;
    pass->depth = layers;
    if (run.reach[0] < layers) {
        pass->low = pass->high = pass->asks_time ? NO_LIMIT : BILLION;
        return true;
    }
    int value_bits = 62 - bits_of(hits->longest_run);
    run.failure = pass->asks_time ? 0 : UINT64_C(1) << value_bits;
    run.tick_shift = value_bits - bits_of(run.longest);
    int below = 2 * hits->most + 1;
    run.line = ARENA_TRY(pass->work->scratch, uint64_t, below + layers + 1);
    run.sliding = ARENA_TRY(pass->work->scratch, uint64_t, hits->most + 1);
    if (!run.line || !run.sliding)
        return false;
    memset(run.line, 0, (size_t)(below + layers + 1) * sizeof *run.line);
    run.line += below;
    for (int node = pass->graph->node_count - 1; node >= 0; node--)
        if (!budget_spend(&pass->work->budget, work_at(&run, node)) || !choose(&run, node) ||
            !expect(&run, node))
            return false;
    /* A cast loses at most 2 for each product, 1 for its time, and the slack of its choice. */
    wide error = (wide)run.depth * 6 * (hits->most_runs + 2);
    pass->low = in_billionths(&run, run.line[layers], false);
    pass->high = in_billionths(&run, run.line[layers] + error, true);
    if (!pass->asks_time)
        pass->high = wide_min(pass->high, BILLION);
    return true;
}

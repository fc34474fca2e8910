#include "solve/special/chance/potentials.h"

#include "solve/common/arithmetic.h"

#include <math.h>

/* Howard's iteration seldom needs twenty rounds, and any rotation is valid, so these only stop
 * doubles from going round in circles. A small graph is finished even past its slice. */
enum { ROUNDS_MAX = 300, POLISHES_MAX = 30, SMALL_GRAPH_NODES = 100, UNSEEN = -1 };

#define TOLERANCE 1e-12

struct howard {
    const struct cast_graph *graph;
    int *choices;
    double *means, *rates, *biases;
    int *first_visits;
    int *order;  /* each node comes after the one that it leads to, unless it is a root */
    bool *roots; /* one on each cycle */
    int best_root;
};

static const struct cast_edge *chosen(const struct howard *howard, int node) {
    return &howard->graph->edges[howard->choices[node]];
}

static double bias_by(const struct howard *howard, const struct cast_edge *edge) {
    return (double)edge->time - howard->rates[edge->to] * howard->means[edge->skill] +
           howard->biases[edge->to];
}

static void weigh_cycle(struct howard *howard, int root) {
    double time = 0;
    double mean = 0;
    for (int node = root; mean == 0 || node != root; node = chosen(howard, node)->to) {
        time += (double)chosen(howard, node)->time;
        mean += howard->means[chosen(howard, node)->skill];
    }
    howard->roots[root] = true;
    howard->rates[root] = time / mean;
    if (howard->best_root == UNSEEN || howard->rates[root] < howard->rates[howard->best_root])
        howard->best_root = root;
}

static void evaluate(struct howard *howard) {
    int nodes = howard->graph->node_count;
    for (int node = 0; node < nodes; node++) {
        howard->first_visits[node] = UNSEEN;
        howard->roots[node] = false;
    }
    howard->best_root = UNSEEN;
    for (int start = 0, placed = 0; start < nodes; start++) {
        int first = placed;
        int node = start;
        for (; howard->first_visits[node] == UNSEEN; node = chosen(howard, node)->to) {
            howard->first_visits[node] = start;
            howard->order[placed++] = node;
        }
        if (placed > first && howard->first_visits[node] == start)
            weigh_cycle(howard, howard->order[placed - 1]);
        for (int last = placed - 1; first < last; first++, last--) {
            int swapped = howard->order[first];
            howard->order[first] = howard->order[last];
            howard->order[last] = swapped;
        }
    }
    for (const int *node = howard->order; node < howard->order + nodes; node++) {
        if (howard->roots[*node])
            continue;
        howard->rates[*node] = howard->rates[chosen(howard, *node)->to];
        howard->biases[*node] = bias_by(howard, chosen(howard, *node));
    }
}

static bool improve(struct howard *howard) {
    const struct cast_graph *graph = howard->graph;
    bool improved = false;
    for (int node = graph->node_count - 1; node >= 0; node--) {
        for (int i = graph->first[node]; i < graph->first[node + 1]; i++) {
            const struct cast_edge *edge = &graph->edges[i];
            double rate = howard->rates[edge->to];
            double bias = bias_by(howard, edge);
            if (rate > howard->rates[node] * (1 + TOLERANCE) ||
                (rate >= howard->rates[node] * (1 - TOLERANCE) &&
                 bias >= howard->biases[node] -
                             100 * TOLERANCE * (fabs(bias) + (double)edge->time + 1)))
                continue;
            howard->choices[node] = i;
            howard->rates[node] = rate;
            howard->biases[node] = bias;
            improved = true;
        }
    }
    return improved;
}

static bool iterate(struct howard *howard, struct work *work) {
    const struct cast_graph *graph = howard->graph;
    int64_t pass =
        (30 * (int64_t)graph->node_count + 5 * (int64_t)graph->first[graph->node_count]) *
        (graph->node_count > 1 << 15 ? 2 : 1);
    for (int round = 0; round == 0 || (round < ROUNDS_MAX && improve(howard)); round++) {
        evaluate(howard);
        if (!budget_spend(&work->budget, pass) && graph->node_count > SMALL_GRAPH_NODES)
            return false;
    }
    return true;
}

/* As fine as leaves room for the whole fight, and for every path. */
static int shift_for(const struct howard *howard, const struct hit_table *hits) {
    const struct cast_graph *graph = howard->graph;
    double longest = 0;
    for (int edge = 0; edge < graph->first[graph->node_count]; edge++)
        longest = fmax(longest, (double)graph->edges[edge].time);
    double rate = howard->rates[howard->best_root];
    int bits;
    frexp(rate * (double)hits->layers + (longest + rate * hits->most) * 4 * graph->node_count,
          &bits);
    return 118 - bits;
}

/* Ties that the doubles have blurred are settled by Bellman-Ford. */
static void polish(struct potentials *potentials, const struct cast_graph *graph) {
    bool changed = true;
    for (int pass = 0; pass < POLISHES_MAX && changed; pass++) {
        changed = false;
        for (int node = graph->node_count - 1; node >= 0; node--) {
            for (int i = graph->first[node]; i < graph->first[node + 1]; i++) {
                wide cost = reduced_cost(potentials, node, &graph->edges[i]);
                if (cost >= -64 * potentials->blur || graph->edges[i].to == node)
                    continue;
                potentials->of_node[node] += cost;
                potentials->rotation[node] = i;
                changed = true;
            }
        }
    }
}

static void measure(struct potentials *potentials, const struct cast_graph *graph) {
    potentials->least = potentials->most = potentials->of_node[0];
    for (int node = 0; node < graph->node_count; node++) {
        potentials->least = wide_min(potentials->least, potentials->of_node[node]);
        potentials->most = wide_max(potentials->most, potentials->of_node[node]);
        for (int i = graph->first[node]; i < graph->first[node + 1]; i++)
            potentials->undercut =
                wide_max(potentials->undercut, -reduced_cost(potentials, node, &graph->edges[i]));
        potentials->overrun =
            wide_max(potentials->overrun,
                     reduced_cost(potentials, node, &graph->edges[potentials->rotation[node]]));
    }
}

static void make_exact(struct potentials *potentials, const struct howard *howard,
                       const struct hit_table *hits, int skill_count) {
    for (int node = howard->best_root; potentials->lap_mean == 0 || node != howard->best_root;
         node = chosen(howard, node)->to) {
        potentials->lap_time += (wide)chosen(howard, node)->time << potentials->shift;
        potentials->lap_mean += hits->spreads[chosen(howard, node)->skill].mean;
    }
    for (int skill = 0; skill < skill_count; skill++) {
        const struct hit_spread *spread = &hits->spreads[skill];
        potentials->worths[skill] =
            scale(potentials->lap_time, spread->mean, potentials->lap_mean).whole;
        potentials->blur = wide_max(
            potentials->blur,
            scale(potentials->lap_time, spread->mean_error, potentials->lap_mean).whole + 2);
    }
    double offset = howard->biases[howard->best_root];
    for (const int *node = howard->order; node < howard->order + howard->graph->node_count;
         node++) {
        if (howard->roots[*node])
            potentials->of_node[*node] = (wide)fmax(
                -0x1p118, fmin(ldexp(howard->biases[*node] - offset, potentials->shift), 0x1p118));
        else
            potentials->of_node[*node] += reduced_cost(potentials, *node, chosen(howard, *node));
    }
}

bool potentials_find(struct potentials *potentials, const struct cast_graph *graph,
                     const struct hit_table *hits, int skill_count, struct work *work) {
    struct arena *scratch = work->scratch;
    int nodes = graph->node_count;
    for (int edge = 0; edge < graph->first[nodes]; edge++)
        if (hits->spreads[graph->edges[edge].skill].mean == 0)
            return false;
    *potentials = (struct potentials){.worths = ARENA_NEW(scratch, wide, skill_count),
                                      .of_node = ARENA_ZERO(scratch, wide, nodes),
                                      .rotation = ARENA_COPY(scratch, int, graph->first, nodes)};
    struct arena_mark mark = arena_mark(scratch);
    struct howard howard = {graph,
                            potentials->rotation,
                            ARENA_NEW(scratch, double, skill_count),
                            ARENA_ZERO(scratch, double, nodes),
                            ARENA_ZERO(scratch, double, nodes),
                            ARENA_NEW(scratch, int, nodes),
                            ARENA_NEW(scratch, int, nodes),
                            ARENA_NEW(scratch, bool, nodes),
                            UNSEEN};
    for (int skill = 0; skill < skill_count; skill++)
        howard.means[skill] = (double)hits->spreads[skill].mean / (double)MEAN_ONE;
    for (int node = 0; node < nodes; node++)
        howard.choices[node] += graph->hints[node];
    bool found = iterate(&howard, work) && (potentials->shift = shift_for(&howard, hits)) >= 0;
    for (int node = 0; node < nodes; node++)
        graph->hints[node] = howard.choices[node] - graph->first[node];
    if (found) {
        make_exact(potentials, &howard, hits, skill_count);
        polish(potentials, graph);
        measure(potentials, graph);
        budget_spend(&work->budget, 30 * (int64_t)graph->first[nodes]);
    }
    arena_release(scratch, mark);
    return found;
}

wide potentials_time_for(const struct potentials *potentials, wide layers) {
    if (layers >> 44 == 0)
        return scale(potentials->lap_time, layers * MEAN_ONE, potentials->lap_mean).whole;
    return potentials_time_for(potentials, (wide)1 << 40) * (layers >> 40) +
           potentials_time_for(potentials, layers & (((wide)1 << 40) - 1));
}

/* The pass for hits with a tiny common divisor. Hits of 7 and 10.000004 make 37 million even
 * layers of 150 HP, and few of them matter:
 * 1. The HP left is always the HP less a sum of hits. These sums are listed.
 * 2. Two such values with no sum of hits between them die to the same casts, and so do the
 *    values that any hit leaves of them. They share a layer.
 * 3. Each layer is solved for all nodes at once, from the layers in which its outcomes land.
 *
 * It is tried where the even layers cost more than a round of work, and the outcomes are few
 * beside them. */
#include "solve/common/arithmetic.h"
#include "solve/common/kernels.h"
#include "solve/special/chance/layers.h"

#include <assert.h>
#include <math.h>

enum {
    TOTALS_MAX = 1 << 21,
    OUTCOMES_MAX = 4096,
    SPARSE = 32,    /* even layers in the largest hit, for each outcome, before this is tried */
    TOTAL_WORK = 6, /* for each total and outcome */
    LAYER_WORK = 8, /* to start on an outcome in a layer */
    EDGE_WORK = 5,
    VALUE_BITS = 61,
};

struct uneven {
    struct layer_pass *pass;
    const struct cast_graph *graph;
    const struct hit_survey *survey;
    int skill_count;
    struct hit_list hits;
    wide *tops; /* per layer from 0: its most HP, in units */
    int depth;

    int *landings;            /* per outcome: the layer in which it leaves the present one's top */
    int ring;                 /* the layers that are kept */
    uint64_t *cells;          /* per layer modulo the ring, and node: the least mean cost */
    uint64_t *after;          /* per skill and node: the mean cost after its hits, with no misses */
    wide *reach, *edge_reach; /* per node and per edge: see reach_by */
    int *choices;             /* per node: its edge in the layer below */
    int tick_shift;           /* a tick costs 2 to this power */
    uint64_t failure;
};

/* Every sum of hits below the HP, in rising order: a merge of one shifted copy of the list for each
 * hit. Returns their count, or 0 if the work or the room runs out. */
static int list_totals(const struct uneven *run, wide hp, wide *totals, int room) {
    struct work *work = run->pass->work;
    const struct listed_hit *hits = run->hits.items;
    int *copied = ARENA_ZERO(work->scratch, int, run->hits.count);
    totals[0] = 0;
    for (int count = 1; count < room; count++) {
        wide next = hp;
        for (int i = 0; i < run->hits.count; i++) {
            if (totals[copied[i]] + hits[i].units == totals[count - 1])
                copied[i]++;
            next = wide_min(next, totals[copied[i]] + hits[i].units);
        }
        if (next == hp)
            return count;
        totals[count] = next;
        if (!budget_spend(&work->budget, TOTAL_WORK * (int64_t)run->hits.count))
            return 0;
    }
    return 0;
}

/* Two HP values with no total between them fall to the same hits, so they share a layer. */
static bool find_tops(struct uneven *run) {
    struct arena *scratch = run->pass->work->scratch;
    wide hp = wide_div_up(run->survey->hp, run->survey->unit);
    wide *totals = ARENA_TRY(scratch, wide, TOTALS_MAX);
    int count = totals ? list_totals(run, hp, totals, TOTALS_MAX) : 0;
    run->tops = count > 0 ? ARENA_TRY(scratch, wide, count + 1) : NULL;
    if (!run->tops)
        return false;
    run->tops[0] = 0;
    for (int i = count - 1, below = 0; i >= 0; i--) {
        wide left = hp - totals[i];
        if (below < count && totals[below] < left)
            run->depth++;
        while (below < count && totals[below] < left)
            below++;
        run->tops[run->depth] = left;
    }
    return true;
}

/* One more than the most layers that a hit crosses. */
static int find_ring(const struct uneven *run) {
    wide most = wide_div_up(run->survey->most, run->survey->unit);
    int ring = 1;
    for (int layer = 1, landing = 0; layer <= run->depth; layer++) {
        while (run->tops[landing] < run->tops[layer] - most)
            landing++;
        ring = (int)wide_max(ring, layer - landing + 1);
    }
    return ring;
}

/* The most HP that can be killed after the cast; for a mean time, surely. A cycle has no limit. */
static wide reach_by(const struct uneven *run, const struct cast_edge *edge) {
    const struct hit_summary *hits = &run->survey->skills[edge->skill];
    return wide_add(
        run->reach[edge->to],
        wide_div_up(run->pass->asks_time ? hits->least : hits->most, run->survey->unit));
}

static void find_reach(struct uneven *run) {
    const struct cast_graph *graph = run->graph;
    struct arena *scratch = run->pass->work->scratch;
    run->reach = ARENA_NEW(scratch, wide, graph->node_count);
    run->edge_reach = ARENA_NEW(scratch, wide, graph->first[graph->node_count]);
    for (int node = graph->node_count - 1; node >= 0; node--) {
        run->reach[node] = 0;
        for (int i = graph->first[node]; i < graph->first[node + 1]; i++) {
            run->edge_reach[i] = graph->is_cyclic ? NO_LIMIT : reach_by(run, &graph->edges[i]);
            run->reach[node] = wide_max(run->reach[node], run->edge_reach[i]);
        }
    }
}

/* No policy makes more casts on average. */
static double most_casts(const struct uneven *run) {
    double least_hit = INFINITY;
    double least_chance = 1;
    for (int i = 0; i < run->hits.count; i++) {
        const struct listed_hit *hit = &run->hits.items[i];
        least_hit = fmin(least_hit, (double)hit->units);
        least_chance = fmin(least_chance, 1 - ldexp((double)run->hits.misses[hit->skill], -64));
    }
    double casts = ((double)run->tops[run->depth] / least_hit + 2) / fmax(least_chance - 1e-15, 0);
    return run->graph->is_cyclic ? casts : fmin(casts, run->graph->node_count);
}

/* False if the times are too long for a cell. */
static bool find_scale(struct uneven *run) {
    int64_t longest = 1;
    for (int i = 0; i < run->graph->first[run->graph->node_count] && run->pass->asks_time; i++)
        longest = (int64_t)wide_max(longest, run->graph->edges[i].time);
    double ticks = (most_casts(run) + 1) * (double)longest;
    if (ticks >= ldexp(1, VALUE_BITS - 1))
        return false;
    run->tick_shift = VALUE_BITS - bits_of((wide)ticks + 1);
    run->failure = UINT64_C(1) << VALUE_BITS;
    return true;
}

static uint64_t *cells_of(const struct uneven *run, int layer) {
    return run->cells + (size_t)(layer % run->ring) * (size_t)run->graph->node_count;
}

static uint64_t *after_hits(const struct uneven *run, int skill) {
    return run->after + (size_t)skill * (size_t)run->graph->node_count;
}

static void expect_hits(struct uneven *run, int layer) {
    int nodes = run->graph->node_count;
    memset(run->after, 0, (size_t)run->skill_count * (size_t)nodes * sizeof *run->after);
    for (int i = 0; i < run->hits.count; i++) {
        const struct listed_hit *hit = &run->hits.items[i];
        while (run->tops[run->landings[i]] < run->tops[layer] - hit->units)
            run->landings[i]++;
        uint64_t *sums = after_hits(run, hit->skill);
        if (run->landings[i] > 0)
            add_weighed(sums, sums, nodes, cells_of(run, run->landings[i]), hit->weight);
    }
}

/* The mean cost of a cast and all that follows; UINT64_MAX past its reach. */
static uint64_t cost_by(const struct uneven *run, int layer, const uint64_t *cells, int number) {
    const struct cast_edge *edge = &run->graph->edges[number];
    if (run->tops[layer] > run->edge_reach[number])
        return UINT64_MAX;
    uint64_t time = run->pass->asks_time ? (uint64_t)edge->time << run->tick_shift : 0;
    return time + after_hits(run, edge->skill)[edge->to] +
           (uint64_t)((uwide)cells[edge->to] * run->hits.misses[edge->skill] >> 64);
}

/* For a mean time, no cast leads past a node's reach, so the cost there is never read. */
static uint64_t least_cost(const struct uneven *run, int layer, const uint64_t *cells, int node) {
    uint64_t least = run->failure;
    for (int i = run->graph->first[node]; i < run->graph->first[node + 1]; i++) {
        uint64_t cost = cost_by(run, layer, cells, i);
        if (cost < least)
            least = cost;
    }
    return least;
}

/* Misses tie a layer's nodes together. Where they can go round, Gauss-Seidel sweeps rise from the
 * costs of the layer below until nothing changes. */
static bool settle(struct uneven *run, int layer) {
    const struct cast_graph *graph = run->graph;
    uint64_t *cells = cells_of(run, layer);
    memcpy(cells, cells_of(run, layer - 1), (size_t)graph->node_count * sizeof *cells);
    for (bool goes_on = true; goes_on;) {
        if (!budget_spend(&run->pass->work->budget,
                          EDGE_WORK * (int64_t)graph->first[graph->node_count]))
            return false;
        goes_on = false;
        for (int node = graph->node_count - 1; node >= 0; node--) {
            uint64_t cost = least_cost(run, layer, cells, node);
            goes_on |= cost != cells[node] && graph->is_cyclic && run->hits.has_misses;
            cells[node] = cost;
        }
    }
    return true;
}

/* The most that rounding takes from the cost of one cast. */
static uint64_t rounding_of(const struct uneven *run) {
    return 2 * ((uint64_t)run->hits.count + 2);
}

/* A choice stays while it is as good as the best, but for rounding, so that ties do not flicker. */
static int choice_at(const struct uneven *run, int layer, const uint64_t *cells, int node) {
    if (run->tops[layer] > run->reach[node])
        return POLICY_GIVES_UP;
    int choice = run->choices[node];
    if (layer > 1 && cost_by(run, layer, cells, choice) <= cells[node] + rounding_of(run))
        return choice;
    choice = run->graph->first[node];
    while (cost_by(run, layer, cells, choice) > cells[node])
        choice++;
    assert(choice < run->graph->first[node + 1]);
    return choice;
}

static bool log_choices(struct uneven *run, int layer) {
    const uint64_t *cells = cells_of(run, layer);
    for (int node = 0; node < run->graph->node_count; node++) {
        int choice = choice_at(run, layer, cells, node);
        if (layer > 1 && choice == run->choices[node])
            continue;
        run->choices[node] = choice;
        if (!pass_log(run->pass, (struct switch_point){node, layer, choice}))
            return false;
    }
    return true;
}

static wide in_billionths(const struct uneven *run, wide cost) {
    if (!run->pass->asks_time)
        return scale(cost, BILLION, run->failure).whole;
    return scale(cost, run->graph->tick * (BILLION / DECIMAL_ONE), (wide)1 << run->tick_shift)
        .whole;
}

static bool fill_layers(struct uneven *run) {
    struct layer_pass *pass = run->pass;
    struct arena *scratch = pass->work->scratch;
    int nodes = run->graph->node_count;
    run->ring = find_ring(run);
    run->cells = ARENA_TRY(scratch, uint64_t, (size_t)run->ring * (size_t)nodes);
    run->after = ARENA_TRY(scratch, uint64_t, (size_t)run->skill_count * (size_t)nodes);
    if (!run->cells || !run->after)
        return false;
    run->landings = ARENA_ZERO(scratch, int, run->hits.count);
    run->choices = ARENA_ZERO(scratch, int, nodes);
    fill_with(run->cells, nodes, 0);
    for (int layer = 1; layer <= run->depth; layer++) {
        expect_hits(run, layer);
        if (!budget_spend(&pass->work->budget, run->hits.count * ((int64_t)nodes + LAYER_WORK)) ||
            !settle(run, layer) || !log_choices(run, layer))
            return false;
    }
    wide cost = cells_of(run, run->depth)[0];
    pass->low = in_billionths(run, cost);
    pass->high = in_billionths(run, cost + ((wide)most_casts(run) + 1) * 2 * rounding_of(run)) + 1;
    if (!pass->asks_time)
        pass->high = wide_min(pass->high, BILLION);
    return true;
}

bool uneven_run(struct layer_pass *pass, const struct scenario *scenario,
                const struct hit_survey *survey, int64_t work) {
    const struct cast_graph *graph = pass->graph;
    struct uneven run = {pass, graph, survey, .skill_count = scenario->player.skill_count};
    int outcomes_max = (int)wide_min(OUTCOMES_MAX, survey->most / survey->unit / SPARSE);
    if (!hits_list(scenario, survey, outcomes_max, pass->work, &run.hits))
        return false;
    int64_t outer = budget_open_slice(&pass->work->budget, work / 4);
    bool is_listed = find_tops(&run);
    budget_close_slice(&pass->work->budget, outer);
    int64_t layer_work = run.hits.count * ((int64_t)graph->node_count + LAYER_WORK) +
                         EDGE_WORK * (int64_t)graph->first[graph->node_count];
    if (!is_listed || run.depth > work / layer_work || !find_scale(&run))
        return false;
    pass->tops = run.tops;
    pass->depth = run.depth;
    find_reach(&run);
    if (run.tops[run.depth] <= run.reach[0])
        return fill_layers(&run);
    pass->low = pass->high = pass->asks_time ? NO_LIMIT : BILLION;
    return true;
}

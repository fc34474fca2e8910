/* The pass for a graph with cycles: layer by layer from the lowest, for all nodes at once.
 *
 * A cell holds the mean time, less the best rate times its layers and less its node's potential;
 * see potentials.h. That solves the same monotone equation as the mean time does, with reduced
 * costs. So a cell stays within the range of the cells that its hits can read, which keeps it
 * precise. That range also bounds the tail: every layer that is not worked out. The pass can
 * thus stop at any layer, and does so once the range has closed.
 *
 * Layers go in blocks no deeper than the least hit, so that only misses tie a block's cells
 * together. Those are settled by Gauss-Seidel sweeps, and a miss that returns to its own node
 * directly. */
#include "solve/common/arithmetic.h"
#include "solve/common/kernels.h"
#include "solve/common/method.h"
#include "solve/special/chance/layers.h"
#include "solve/special/chance/potentials.h"

#include <assert.h>
#include <math.h>

enum {
    BLOCK_MAX = 256,            /* layers: a node's block stays in the first cache */
    RING_BYTES_MAX = 150 << 20, /* which leaves room for the graph and the policy */
    CLOSED = 40,                /* billionths: a gap that no printed digit shows */
};

struct ring {
    uint64_t *cells; /* layer h is at (h - 1) modulo the size, which is a multiple of the block */
    int size, depth; /* no hit that arrives here is deeper */
    int at;          /* where the present block is */
    int choice;
    int64_t swept, changed; /* on the clock */
};

struct arrival_sums {
    uint64_t *of_hits, *of_all; /* per layer of the block; the second counts misses too */
    uint64_t *windows;
};

struct iteration {
    struct layer_pass *pass;
    const struct cast_graph *graph;
    struct potentials potentials;
    struct incoming_edges incoming;
    struct ring *rings;
    struct arrival_sums *sums;
    uint64_t *costs; /* per edge, in two's complement */
    uint64_t *best;
    int block, done; /* layers */
    int drop;        /* cells have so many bits fewer than the potentials */
    wide offset;     /* keeps them above 0 */
    uint64_t tolerance, limit;
    int64_t clock;
    wide least_mean;
    wide headroom;  /* how far cells may drift from their first range */
    int start_work; /* see loop_work */
    bool has_misses;
};

static const struct hit_spread *spread_of(const struct iteration *run, int arrival) {
    return &run->pass->hits->spreads[run->incoming.skills[arrival]];
}

/* The work of starting a loop over a block, by the level of the cache that holds the rings. */
static int loop_work(int64_t words) {
    static const struct {
        int64_t words;
        int work;
    } levels[] = {{1 << 16, 50}, {1 << 21, 200}, {1 << 23, 300}, {INT64_MAX, 550}};
    int level = 0;
    while (words >= levels[level].words)
        level++;
    return levels[level].work;
}

static struct iteration iteration_new(struct layer_pass *pass) {
    struct arena *scratch = pass->work->scratch;
    struct iteration run = {pass,
                            pass->graph,
                            .incoming = incoming_edges_find(scratch, pass->graph),
                            .rings = ARENA_ZERO(scratch, struct ring, pass->graph->node_count),
                            .block = BLOCK_MAX,
                            .least_mean = NO_LIMIT};
    for (int i = 0; i < run.incoming.count; i++) {
        run.block = (int)wide_max(1, wide_min(run.block, spread_of(&run, i)->least));
        run.least_mean = wide_min(run.least_mean, spread_of(&run, i)->mean);
        run.has_misses |= spread_of(&run, i)->miss > 0 && !run.incoming.loops[i];
    }
    int64_t words = 0;
    for (int node = 0; node < pass->graph->node_count; node++) {
        struct ring *ring = &run.rings[node];
        int span = 0;
        for (int i = run.incoming.first[node]; i < run.incoming.first[node + 1]; i++) {
            const struct hit_spread *spread = spread_of(&run, i);
            ring->depth = (int)wide_max(ring->depth, spread->most + pass->hits->is_coarse);
            for (const struct layer_run *hits = spread->runs;
                 hits < spread->runs + spread->run_count; hits++)
                span = (int)wide_max(span, hits->first + hits->count * hits->stride);
        }
        ring->size = ((span + run.block - 1) / run.block + 1) * run.block;
        words += ring->size;
    }
    run.start_work = loop_work(words);
    return run;
}

static int64_t words_needed(const struct iteration *run) {
    int64_t words = run->block;
    for (int node = 0; node < run->graph->node_count; node++)
        words += run->rings[node].size;
    for (int i = 0; i < run->incoming.count; i++)
        words += run->block * (1 + (spread_of(run, i)->miss > 0)) + spread_of(run, i)->strides;
    return words;
}

static int64_t work_of_hits(const struct iteration *run) {
    int64_t runs = 0;
    for (int i = 0; i < run->incoming.count; i++)
        runs += spread_of(run, i)->run_count;
    return runs * (run->block * 2 + run->start_work);
}

static int64_t work_of_node(const struct iteration *run, int node) {
    int edges = run->graph->first[node + 1] - run->graph->first[node];
    return (run->block * 2 / 3 + run->start_work / 4) * (2 + 2 * run->has_misses + (int64_t)edges);
}

int64_t iteration_estimate(const struct layer_pass *pass, bool *fits) {
    struct layer_pass copy = *pass;
    struct arena_mark mark = arena_mark(pass->work->scratch);
    struct iteration run = iteration_new(&copy);
    wide work = work_of_hits(&run);
    for (int node = 0; node < run.graph->node_count; node++)
        work += (wide)work_of_node(&run, node) * (run.has_misses ? 4 : 1);
    *fits = words_needed(&run) <= RING_BYTES_MAX / 8;
    arena_release(pass->work->scratch, mark);
    budget_spend(&pass->work->budget, 40 * (int64_t)run.graph->first[run.graph->node_count]);
    return (int64_t)wide_min(wide_mul(work, pass->hits->layers / run.block + 1), INT64_MAX / 8);
}

/* The place in a ring of the layer so far below the block's first. */
static int behind(const struct ring *ring, int layers) {
    return ring->at >= layers ? ring->at - layers : ring->at - layers + ring->size;
}

/* A dead target takes no time, so its cell holds what the overkill was worth. */
static void fill_below_zero(struct iteration *run, int node, wide per_layer) {
    struct ring *ring = &run->rings[node];
    wide value = run->offset - run->potentials.of_node[node];
    for (int at = ring->size - 1; at >= 0; at--) {
        ring->cells[at] = (uint64_t)(value >> run->drop);
        if (at >= ring->size - ring->depth)
            value += per_layer;
    }
    for (int i = run->incoming.first[node]; i < run->incoming.first[node + 1]; i++) {
        const struct hit_spread *spread = spread_of(run, i);
        uint64_t *window = run->sums[i].windows;
        for (const struct layer_run *hits = spread->runs; hits < spread->runs + spread->run_count;
             hits++) {
            for (int phase = 0; hits->count > 1 && phase < hits->stride; phase++, window++) {
                *window = 0;
                for (int k = 1; k <= hits->count; k++)
                    *window += ring->cells[behind(ring, hits->first + k * hits->stride - phase)];
            }
        }
    }
}

static void set_costs(struct iteration *run) {
    const struct cast_graph *graph = run->graph;
    for (int node = 0; node < graph->node_count; node++) {
        for (int i = graph->first[node]; i < graph->first[node + 1]; i++) {
            wide cost = reduced_cost(&run->potentials, node, &graph->edges[i]);
            wide size = cost < 0 ? -cost : cost;
            if (graph->edges[i].to == node)
                size =
                    scale(size, CERTAIN, run->pass->hits->spreads[graph->edges[i].skill].hit_chance)
                        .whole;
            size = wide_min(size >> run->drop, run->limit);
            run->costs[i] = (uint64_t)(cost < 0 ? -size : size);
        }
    }
}

static bool open_rings(struct iteration *run) {
    struct arena *scratch = run->pass->work->scratch;
    int64_t words = words_needed(run);
    uint64_t *room = words <= RING_BYTES_MAX / 8 ? ARENA_TRY(scratch, uint64_t, words) : NULL;
    if (!room || !budget_spend(&run->pass->work->budget, 5 * words))
        return false;
    run->sums = ARENA_NEW(scratch, struct arrival_sums, run->incoming.count);
    run->costs = ARENA_NEW(scratch, uint64_t, run->graph->first[run->graph->node_count]);
    run->best = room;
    room += run->block;
    wide per_layer = potentials_time_for(&run->potentials, 1);
    for (int node = 0; node < run->graph->node_count; node++) {
        for (int i = run->incoming.first[node]; i < run->incoming.first[node + 1]; i++) {
            uint64_t *of_all =
                room + (spread_of(run, i)->miss > 0 && !run->incoming.loops[i] ? run->block : 0);
            run->sums[i] = (struct arrival_sums){room, of_all, of_all + run->block};
            room = of_all + run->block + spread_of(run, i)->strides;
        }
        run->rings[node].cells = room;
        run->rings[node].choice = -1;
        room += run->rings[node].size;
        fill_below_zero(run, node, per_layer);
    }
    set_costs(run);
    return true;
}

static void sum_run(const struct iteration *run, const struct ring *ring,
                    const struct layer_run *hits, uint64_t weight, uint64_t *sums,
                    uint64_t *windows) {
    int enters = behind(ring, hits->first);
    int leaves = behind(ring, hits->first + hits->count * hits->stride);
    for (int from = 0; from < run->block;) {
        int count = run->block - from;
        if (count > ring->size - enters)
            count = ring->size - enters;
        if (count > ring->size - leaves)
            count = ring->size - leaves;
        if (hits->count == 1)
            add_weighed(sums + from, sums + from, count, ring->cells + enters, weight);
        else
            add_run(sums + from, count, ring->cells + enters, ring->cells + leaves, windows,
                    hits->stride, hits->stride == 1 ? 0 : (run->done + from) % hits->stride,
                    weight);
        from += count;
        enters = enters + count == ring->size ? 0 : enters + count;
        leaves = leaves + count == ring->size ? 0 : leaves + count;
    }
}

static void add_misses(const struct iteration *run, int node) {
    const struct ring *ring = &run->rings[node];
    for (int i = run->incoming.first[node]; i < run->incoming.first[node + 1]; i++) {
        const struct arrival_sums *sums = &run->sums[i];
        if (sums->of_all != sums->of_hits)
            add_weighed(sums->of_all, sums->of_hits, run->block, ring->cells + ring->at,
                        spread_of(run, i)->miss);
    }
}

/* Sums the hits that arrive at the node. Its own cells start as a guess: the last that is known. */
static void start_node(struct iteration *run, int node) {
    struct ring *ring = &run->rings[node];
    for (int i = run->incoming.first[node]; i < run->incoming.first[node + 1]; i++) {
        const struct hit_spread *spread = spread_of(run, i);
        uint64_t *windows = run->sums[i].windows;
        memset(run->sums[i].of_hits, 0, (size_t)run->block * sizeof(uint64_t));
        for (const struct layer_run *hits = spread->runs; hits < spread->runs + spread->run_count;
             hits++) {
            sum_run(run, ring, hits, run->incoming.loops[i] ? hits->weight_if_hit : hits->weight,
                    run->sums[i].of_hits, windows);
            windows += hits->count > 1 ? hits->stride : 0;
        }
    }
    ring->swept = -1;
    if (!run->has_misses)
        return;
    fill_with(ring->cells + ring->at, run->block, ring->cells[behind(ring, 1)]);
    add_misses(run, node);
}

static bool is_stale(const struct iteration *run, int node) {
    for (int i = run->graph->first[node]; i < run->graph->first[node + 1]; i++) {
        const struct arrival_sums *sums = &run->sums[run->incoming.of_edge[i]];
        if (sums->of_all != sums->of_hits &&
            run->rings[run->graph->edges[i].to].changed > run->rings[node].swept)
            return true;
    }
    return run->rings[node].swept < 0;
}

static const uint64_t *values_of(const struct iteration *run, int edge) {
    return run->sums[run->incoming.of_edge[edge]].of_all;
}

/* Returns whether the node's cells have changed by more than the tolerance. */
static bool relax(struct iteration *run, int node) {
    struct ring *ring = &run->rings[node];
    uint64_t *cells = ring->cells + ring->at;
    uint64_t *best = run->has_misses ? run->best : cells;
    int first = run->graph->first[node];
    take_first(best, run->block, values_of(run, first), run->costs[first]);
    for (int i = first + 1; i < run->graph->first[node + 1]; i++)
        take_least(best, run->block, values_of(run, i), run->costs[i]);
    ring->swept = ++run->clock;
    if (!run->has_misses || all_near(cells, best, run->block, run->tolerance))
        return false;
    memcpy(cells, best, (size_t)run->block * sizeof *cells);
    add_misses(run, node);
    ring->changed = ++run->clock;
    return true;
}

/* A choice stays while it is within twice the tolerance, so that ties do not flicker. False without
 * the memory. */
static bool log_choices(struct iteration *run, int node) {
    struct ring *ring = &run->rings[node];
    const uint64_t *cells = ring->cells + ring->at;
    for (int layer = 0; layer < run->block;) {
        if (ring->choice >= 0)
            layer += count_within(cells + layer, run->block - layer,
                                  values_of(run, ring->choice) + layer, run->costs[ring->choice],
                                  2 * run->tolerance);
        if (layer == run->block)
            break;
        ring->choice = run->graph->first[node];
        while (values_of(run, ring->choice)[layer] + run->costs[ring->choice] >
               cells[layer] + run->tolerance)
            ring->choice++;
        assert(ring->choice < run->graph->first[node + 1]);
        if (!pass_log(run->pass, (struct switch_point){node, run->done + layer + 1, ring->choice}))
            return false;
    }
    return true;
}

static bool add_block(struct iteration *run, int64_t hit_work) {
    int nodes = run->graph->node_count;
    struct budget *budget = &run->pass->work->budget;
    if (!budget_spend(budget, hit_work))
        return false;
    for (int node = 0; node < nodes; node++)
        start_node(run, node);
    for (bool changed = true; changed;) {
        int64_t work = 6 * (int64_t)run->graph->first[nodes];
        changed = false;
        for (int node = nodes - 1; node >= 0; node--) {
            if (is_stale(run, node)) {
                changed |= relax(run, node);
                work += work_of_node(run, node);
            }
        }
        if (!budget_spend(budget, work))
            return false;
    }
    for (int node = 0; node < nodes && run->pass->wants_policy; node++)
        if (!log_choices(run, node))
            return false;
    for (struct ring *ring = run->rings; ring < run->rings + nodes; ring++)
        ring->at = ring->at + run->block == ring->size ? 0 : ring->at + run->block;
    run->done += run->block;
    return true;
}

/* The most casts that a fight is expected to take over so many layers, by Wald's identity. */
static wide casts_over(const struct iteration *run, wide layers) {
    return (wide)fmin(1e37, (double)(layers + run->pass->hits->most) * (double)MEAN_ONE /
                                    (double)run->least_mean * 1.001 +
                                2);
}

/* A cast may be off by its products' rounding, by what the sweeps have left, and by the slack of
 * its choice. */
static wide error_of_cast(const struct iteration *run) {
    return (wide)(3 * run->tolerance + 2 * (uint64_t)run->pass->hits->most_runs + 8) << run->drop;
}

/* Whether the cells are sure to stay within their bits for another block. */
static bool has_headroom(const struct iteration *run) {
    wide drift = error_of_cast(run) + wide_max(run->potentials.undercut, run->potentials.overrun);
    return run->done < POLICY_DEPTH_MAX - BLOCK_MAX &&
           wide_mul(casts_over(run, run->done + run->block), drift) < run->headroom;
}

static wide time_of_cell(const struct iteration *run, uint64_t cell) {
    return ((wide)cell << run->drop) - run->offset;
}

/* The range of the cells that a hit from the next layer can read. */
static void find_tail_range(const struct iteration *run, wide *least, wide *most) {
    uint64_t low = UINT64_MAX;
    uint64_t high = 0;
    for (const struct ring *ring = run->rings; ring < run->rings + run->graph->node_count; ring++) {
        for (int back = 1; back <= ring->depth; back++) {
            uint64_t cell = ring->cells[behind(ring, back)];
            if (cell < low)
                low = cell;
            if (cell > high)
                high = cell;
        }
    }
    *least = time_of_cell(run, low);
    *most = time_of_cell(run, high);
}

/* The range in which the cell of the fight's start lies, in the unit of the potentials. */
static void find_range(const struct iteration *run, wide *least, wide *most) {
    const struct hit_table *hits = run->pass->hits;
    if (run->done == 0) {
        *least = -run->potentials.most;
        *most = potentials_time_for(&run->potentials, hits->most + 1) - run->potentials.least + 2;
    } else if (run->done < hits->layers) {
        find_tail_range(run, least, most);
    } else {
        const struct ring *start = &run->rings[0];
        int back = run->done - (int)hits->layers + 1;
        *least = *most = time_of_cell(run, start->cells[behind(start, back)]);
    }
}

static wide in_billionths(const struct iteration *run, wide time) {
    return scale(wide_max(time, 0), run->graph->tick * (BILLION / DECIMAL_ONE),
                 (wide)1 << run->potentials.shift)
        .whole;
}

/* Keeps the best bounds so far, and returns the gap between the present ones. */
static wide take_bounds(const struct iteration *run) {
    struct layer_pass *pass = run->pass;
    const struct potentials *potentials = &run->potentials;
    const struct hit_table *hits = pass->hits;
    bool has_tail = run->done < hits->layers;
    wide least;
    wide most;
    find_range(run, &least, &most);
    wide error =
        wide_add(wide_mul(run->done > 0 ? casts_over(run, run->done) : 0, error_of_cast(run)),
                 wide_add(wide_mul(casts_over(run, hits->layers), 2 * potentials->blur),
                          (hits->layers >> 39) + hits->most + 4));
    wide above = has_tail ? casts_over(run, hits->layers - run->done) : 0;
    wide plain = potentials_time_for(potentials, hits->layers) + potentials->of_node[0];
    /* A coarse policy counts true HP above its depth, which may leave up to a layer more. */
    if (has_tail && hits->is_coarse)
        most += potentials_time_for(potentials, 1) + 2;
    wide low = in_billionths(
        run, wide_add(plain + least, -wide_add(error, wide_mul(above, potentials->undercut))));
    low = wide_min(low, NO_LIMIT / 2); /* too long to count is not infeasible */
    wide high = wide_add(plain + most, wide_add(error, wide_mul(above, potentials->overrun)));
    if (high != WIDE_MAX)
        high = wide_add(in_billionths(run, high), 1);
    pass->low = wide_max(pass->low, low);
    if (high <= pass->high) {
        pass->high = high;
        pass->depth = has_tail ? run->done : (int)hits->layers;
        pass->rotation = has_tail ? potentials->rotation : NULL;
    }
    return high - low;
}

static void choose_scale(struct iteration *run) {
    const struct potentials *potentials = &run->potentials;
    const struct hit_table *hits = run->pass->hits;
    wide span =
        potentials->most - potentials->least + potentials_time_for(potentials, hits->most + 2) + 1;
    int bits = 61 - bits_of(hits->longest_run);
    run->headroom = span / 2;
    run->offset = potentials->most + run->headroom;
    run->drop = (int)wide_max(0, bits_of(2 * span) - bits);
    run->limit = UINT64_C(1) << bits;
    /* The sweeps may leave a few billionths of a second in all. */
    double billionth = ldexp(1e-3 / (double)run->graph->tick, potentials->shift - run->drop);
    double casts = (double)casts_over(run, wide_min(hits->layers, (wide)1000 * hits->most));
    run->tolerance = (uint64_t)fmin(10 * billionth / casts, (double)(run->limit >> 30)) +
                     4 * ((uint64_t)hits->most_runs + 2);
}

bool iteration_run(struct layer_pass *pass, int skill_count) {
    struct iteration run = iteration_new(pass);
    const struct budget *budget = &pass->work->budget;
    if (!potentials_find(&run.potentials, pass->graph, pass->hits, skill_count, pass->work) ||
        budget_over(budget))
        return false;
    choose_scale(&run);
    pass->low = 0;
    pass->high = NO_LIMIT;
    take_bounds(&run);
    bool uses_tail = method_is_on(pass->work, "chance/tail");
    int64_t hit_work = work_of_hits(&run);
    bool goes_on = open_rings(&run);
    wide gap = NO_LIMIT;
    for (int64_t due = pass->hits->most;
         goes_on && run.done < pass->hits->layers && has_headroom(&run);) {
        goes_on = add_block(&run, hit_work);
        if (run.done < due || !uses_tail || budget_over(budget))
            continue;
        due = run.done + (int64_t)wide_max(4 * (wide)pass->hits->most, run.done / 8);
        /* Once rounding outweighs the range, more layers only widen the gap. */
        wide now = take_bounds(&run);
        goes_on &= now > CLOSED && (now < gap || now > BILLION / DECIMAL_ONE);
        gap = now;
    }
    /* A run with more effort would pass this layer without a look. */
    if (!budget_over(budget))
        take_bounds(&run);
    return true;
}

/* Rounding each hit up gives away half a unit in every cast. Here a hit that ends between two
 * knots is shared between them, which keeps its mean, so the knots can be far apart.
 *
 * Each node has a value v at each knot. The claim is that the line through these values is never
 * above the true mean time V. It holds at 0 HP and below, where both are 0. Suppose that it
 * holds up to some knot, and take an HP between that knot and the next.
 * 1. A hit leaves an HP y. By the claim, V there is at least the line at y.
 * 2. The pass shares the hit between two knots, and the HP itself is shared between two knots.
 *    Together these spread y over three knots, with mean y. Call their weights p0, p1 and p2.
 * 3. That spread exceeds the line at y by min(p0, p2) times the second difference of v at the
 *    middle knot.
 * 4. The two shares are independent, so p1 >= 2 sqrt(p0 p2) >= 2 min(p0, p2). It is therefore
 *    enough to lower each knot that a hit reads by half its second difference. The pass lowers
 *    it by half the size of that, whatever the sign: lowering only the convex knots lets ripples
 *    grow on narrow rolls, which ruins the bound.
 * 5. So each cast's true value is at least the line between its values at the two knots. The
 *    least of several lines is at least the line between their least ends. That is the claim,
 *    one knot further.
 *
 * The other steps only lower v, since V never falls as the HP rises:
 * - A hit of less than two knots counts as two, as lowering a knot needs the one above.
 * - Hits that are nearly all alike are rounded up to a knot, and read knots that are not
 *   lowered.
 * - A miss first reads the knot below, a bound for less HP. Gauss-Seidel sweeps follow. They are
 *   the same at every knot, so step 5 holds for each.
 * - Each value gives up more than the rounding of floats can have added. */
#include "solve/special/chance/interpolation.h"

#include "solve/special/chance/layers.h"

#include <float.h>
#include <math.h>

enum {
    LEAST_DROP = 2,        /* in knots: lowering a knot needs the one above it */
    KNOTS_IN_HIT_MAX = 24, /* of the weakest skill; more would gain next to nothing */
    MISS_SWEEPS = 2,
    LANES = 4,
    TILE = 1024, /* arrivals whose sums stay in the first cache */
    BYTES_MAX = 100 << 20,
};

#define NEGLIGIBLE_FLOW 1e-6F

typedef float lanes __attribute__((vector_size(LANES * sizeof(float))));

/* An arrival is a node with a skill that leads to it. A column has those of one skill side by side.
 */
struct skill_column {
    int first, count; /* among all arrivals; the count is a multiple of LANES */
    int depth;        /* more than the most knots that a hit drops */
    float *chances;   /* per drop */
    float miss;
    bool lowers; /* its hits read lowered knots */
    float *ring; /* of the knots that its hits read, in `depth` rows */
};

struct float_edge {
    int arrival, to;
    float time, miss; /* in seconds, and its chance */
};

struct knot_table {
    struct interpolation *pass;
    const struct cast_graph *graph;
    int spacing, knots; /* layers between knots; and the knot at or above the HP */
    struct skill_column *columns;
    struct float_edge *edges; /* per edge */
    int *nodes;               /* per arrival */
    int arrivals, depth;
    float *sums;                  /* per arrival: what its hits leave, on average */
    float *now, *before, *lowest; /* per node: at this knot, and the two below */
    float largest;                /* no value so far is further from 0 */
    uint8_t *choices;             /* per knot and node: its edge, from its first */
    bool has_misses;
};

static int depth_of(const struct hit_spread *spread, int spacing) {
    return (int)wide_max(spread->most / spacing, LEAST_DROP) + 2;
}

static void place_arrivals(struct knot_table *table) {
    const struct cast_graph *graph = table->graph;
    struct arena *scratch = table->pass->work->scratch;
    int skills = table->pass->skill_count;
    int edges = graph->first[graph->node_count];
    table->columns = ARENA_ZERO(scratch, struct skill_column, skills);
    table->edges = ARENA_NEW(scratch, struct float_edge, edges);
    struct incoming_edges incoming = incoming_edges_find(scratch, graph);
    int *places = ARENA_NEW(scratch, int, incoming.count);
    for (int i = 0; i < incoming.count; i++)
        places[i] = table->columns[incoming.skills[i]].count++;
    for (int skill = 0; skill < skills; skill++) {
        struct skill_column *column = &table->columns[skill];
        column->first = table->arrivals;
        column->count = (column->count + LANES - 1) / LANES * LANES;
        column->miss = (float)ldexp((double)table->pass->hits->spreads[skill].miss, -64);
        table->arrivals += column->count;
        table->has_misses |= column->miss > 0;
    }
    table->nodes = ARENA_ZERO(scratch, int, table->arrivals);
    double tick = decimal_to_double(graph->tick);
    for (int i = 0; i < edges; i++) {
        const struct cast_edge *edge = &graph->edges[i];
        const struct skill_column *column = &table->columns[edge->skill];
        int arrival = column->first + places[incoming.of_edge[i]];
        table->nodes[arrival] = edge->to;
        table->edges[i] = (struct float_edge){arrival, edge->to, (float)((double)edge->time * tick),
                                              column->miss};
    }
}

static int64_t ring_cells(const struct knot_table *table, int spacing) {
    int64_t cells = 0;
    for (int skill = 0; skill < table->pass->skill_count; skill++)
        cells += (int64_t)table->columns[skill].count *
                 depth_of(&table->pass->hits->spreads[skill], spacing);
    return cells;
}

static int64_t work_of_knot(const struct knot_table *table, int spacing) {
    int64_t nodes = table->graph->node_count;
    int64_t sweep = 2 * nodes + table->graph->first[nodes];
    return ring_cells(table, spacing) / 4 + 3 * nodes +
           sweep * (table->has_misses ? MISS_SWEEPS : 1) + 50 * (int64_t)table->pass->skill_count;
}

/* Hits that are nearly all alike smooth nothing, so lowering would feed on itself. A bound rounds
 * them up to a knot instead. */
static bool is_steady(const struct hit_spread *spread, int spacing) {
    int64_t hits = 0;
    for (int i = 0; i < spread->run_count; i++)
        hits += spread->runs[i].count;
    return spacing == 1 || hits <= 2 || hits <= spacing / 2;
}

/* What rounding steady hits up adds to them: a share of each hit, summed over the skills. */
static double rounding_gain(const struct knot_table *table, int spacing) {
    double gain = 0;
    for (int skill = 0; skill < table->pass->skill_count; skill++) {
        const struct hit_spread *spread = &table->pass->hits->spreads[skill];
        if (!is_steady(spread, spacing))
            continue;
        for (int i = 0; i < spread->run_count; i++) {
            const struct layer_run *run = &spread->runs[i];
            gain += (double)run->chance / (double)CERTAIN * run->count *
                    ((spacing - run->first % spacing) % spacing) / run->first;
        }
    }
    return gain;
}

/* A slightly wider spacing may suit steady hits better. */
static void fit_spacing(struct knot_table *table) {
    int least = table->spacing;
    for (int spacing = least + 1; spacing <= least + least / 2; spacing++)
        if (rounding_gain(table, spacing) < rounding_gain(table, table->spacing))
            table->spacing = spacing;
    table->knots = (int)wide_div_up(table->pass->hits->layers, table->spacing);
}

/* The closest knots that the work and the memory allow. For flows, if even the widest are too many,
 * the fight is cut short. */
static bool choose_spacing(struct knot_table *table, int64_t work) {
    const struct hit_table *hits = table->pass->hits;
    wide weakest = hits->most;
    for (int skill = 0; skill < table->pass->skill_count; skill++)
        if (table->columns[skill].count > 0)
            weakest = wide_min(weakest, hits->spreads[skill].mean / MEAN_ONE);
    for (int spacing = (int)(weakest / KNOTS_IN_HIT_MAX) + 1;; spacing += spacing / 8 + 1) {
        bool is_widest = (wide)LEAST_DROP * (spacing + spacing / 8 + 1) > weakest;
        wide knots = wide_div_up(hits->layers, spacing);
        int64_t affordable = work / work_of_knot(table, spacing);
        bool fits = ring_cells(table, spacing) <= BYTES_MAX / (int)sizeof(float);
        table->spacing = spacing;
        table->knots = (int)wide_min(knots, affordable);
        if (fits && knots <= affordable) {
            if (!table->pass->flows)
                fit_spacing(table);
            return true;
        }
        if (is_widest)
            return fits && table->pass->flows && table->knots > 0;
    }
}

/* Finds the chance that a cast drops each number of knots. */
static void share_hits(const struct knot_table *table, const struct hit_spread *spread,
                       struct skill_column *column) {
    struct arena *scratch = table->pass->work->scratch;
    double *chances = ARENA_ZERO(scratch, double, column->depth);
    bool rounds_up = !table->pass->flows && is_steady(spread, table->spacing);
    column->lowers = !table->pass->flows && !rounds_up;
    int least = (column->lowers ? LEAST_DROP : 1) * table->spacing;
    for (const struct layer_run *run = spread->runs; run < spread->runs + spread->run_count;
         run++) {
        double chance = (double)run->chance / (double)CERTAIN;
        for (int i = 0; i < run->count; i++) {
            int hit = (int)wide_max(run->first + i * run->stride, least);
            double part = (double)(hit % table->spacing) / table->spacing;
            if (rounds_up)
                part = ceil(part);
            chances[hit / table->spacing] += chance * (1 - part);
            chances[hit / table->spacing + 1] += chance * part;
        }
    }
    column->chances = ARENA_NEW(scratch, float, column->depth);
    for (int drop = 0; drop < column->depth; drop++)
        column->chances[drop] = (float)chances[drop];
}

static float *zeros(struct arena *arena, int64_t count) {
    float *room = ARENA_TRY(arena, float, count);
    return room ? memset(room, 0, (size_t)count * sizeof *room) : NULL;
}

static bool open_table(struct knot_table *table) {
    struct arena *scratch = table->pass->work->scratch;
    int64_t nodes = table->graph->node_count;
    float *room = zeros(scratch, 3 * nodes + table->arrivals + ring_cells(table, table->spacing));
    if (!room)
        return false;
    table->now = room;
    table->before = room + nodes;
    table->lowest = room + 2 * nodes;
    table->sums = room + 3 * nodes;
    room = table->sums + table->arrivals;
    for (int skill = 0; skill < table->pass->skill_count; skill++) {
        struct skill_column *column = &table->columns[skill];
        column->depth = depth_of(&table->pass->hits->spreads[skill], table->spacing);
        column->ring = room;
        room += (size_t)column->depth * (size_t)column->count;
        table->depth = (int)wide_max(table->depth, column->depth);
        share_hits(table, &table->pass->hits->spreads[skill], column);
    }
    table->choices =
        ARENA_TRY(scratch, uint8_t, nodes * (table->pass->flows ? table->knots + 1 : 1));
    return table->choices != NULL;
}

static float *row_of(const struct skill_column *column, int knot) {
    return column->ring + (size_t)(knot % column->depth) * (size_t)column->count;
}

static void add_share(float *sums, const float *values, int count, float chance) {
    for (int i = 0; i < count; i += LANES) {
        lanes sum;
        lanes value;
        memcpy(&sum, sums + i, sizeof sum);
        memcpy(&value, values + i, sizeof value);
        sum += value * chance;
        memcpy(sums + i, &sum, sizeof sum);
    }
}

/* The knots below 0 are all 0. */
static void sum_hits(const struct knot_table *table, const struct skill_column *column, int knot) {
    for (int from = 0; from < column->count; from += TILE) {
        int count = (int)wide_min(TILE, column->count - from);
        float *sums = table->sums + column->first + from;
        memset(sums, 0, (size_t)count * sizeof *sums);
        for (int drop = 1; drop < column->depth && drop <= knot; drop++)
            if (column->chances[drop] > 0)
                add_share(sums, row_of(column, knot - drop) + from, count, column->chances[drop]);
    }
}

/* Gauss-Seidel. At first a miss finds the value of the knot below, which is a bound too. The slack
 * is more than floats can have added to a value. */
static void sweep(const struct knot_table *table, uint8_t *choices) {
    const int *first = table->graph->first;
    float slack = (float)(table->depth + 32) * FLT_EPSILON * table->largest;
    for (int node = table->graph->node_count - 1; node >= 0; node--) {
        float best = FLT_MAX;
        int choice = 0;
        for (int i = first[node]; i < first[node + 1]; i++) {
            const struct float_edge *edge = &table->edges[i];
            float value = edge->time + table->sums[edge->arrival];
            if (table->has_misses)
                value += edge->miss * table->now[edge->to];
            choice = value < best ? i : choice;
            best = value < best ? value : best;
        }
        table->now[node] = best * (1 - 4 * FLT_EPSILON) - slack;
        choices[node] = (uint8_t)(choice - first[node]);
    }
}

/* Stores the knot just found; or, for hits that need it lowered, the one below. */
static void store_knot(struct knot_table *table, int knot) {
    float *lowered = table->lowest;
    float largest = table->largest;
    for (int node = 0; node < table->graph->node_count; node++) {
        float middle = table->before[node];
        float bend = table->now[node] - middle + (table->lowest[node] - middle);
        lowered[node] = middle - fabsf(bend) / 2;
        float size = fabsf(table->now[node]) + fabsf(bend);
        largest = size > largest ? size : largest;
    }
    table->largest = largest;
    for (const struct skill_column *column = table->columns;
         column < table->columns + table->pass->skill_count; column++) {
        float *row = row_of(column, column->lowers ? knot - 1 : knot);
        const float *values = column->lowers ? lowered : table->now;
        for (int i = 0; i < column->count; i++)
            row[i] = values[table->nodes[column->first + i]];
    }
}

static void add_knot(struct knot_table *table, int knot) {
    size_t nodes = (size_t)table->graph->node_count;
    float *spare = table->lowest;
    table->lowest = table->before;
    table->before = table->now;
    table->now = memcpy(spare, table->before, nodes * sizeof *spare);
    for (int skill = 0; skill < table->pass->skill_count; skill++)
        sum_hits(table, &table->columns[skill], knot);
    for (int i = 0; i < (table->has_misses ? MISS_SWEEPS : 1); i++)
        sweep(table, table->choices + (table->pass->flows ? (size_t)knot * nodes : 0));
    store_knot(table, knot);
}

static float *shares_at(const struct knot_table *table, float *shares, int knot) {
    return shares + (size_t)(knot % table->depth) * (size_t)table->graph->node_count;
}

/* Moves on the share of fights that are at this node and knot. A miss that leads to a node already
 * passed drops a knot. */
static void pass_on(const struct knot_table *table, float *shares, int knot, int node) {
    const struct cast_graph *graph = table->graph;
    float share = shares_at(table, shares, knot)[node];
    int edge = graph->first[node] + table->choices[(int64_t)knot * graph->node_count + node];
    int to = graph->edges[edge].to;
    const struct skill_column *column = &table->columns[graph->edges[edge].skill];
    table->pass->flows[edge] += share;
    shares_at(table, shares, to > node ? knot : knot - 1)[to] += share * column->miss;
    for (int drop = 1; drop < column->depth && drop < knot; drop++)
        shares_at(table, shares, knot - drop)[to] += share * column->chances[drop];
    budget_spend(&table->pass->work->budget, 20 + 4 * (int64_t)column->depth);
}

/* Follows the choices from the start, down the knots. */
static bool find_flows(const struct knot_table *table) {
    int nodes = table->graph->node_count;
    float *shares = zeros(table->pass->work->scratch, (int64_t)table->depth * nodes);
    if (!shares)
        return false;
    shares_at(table, shares, table->knots)[0] = 1;
    for (int knot = table->knots; knot > 0; knot--) {
        float *row = shares_at(table, shares, knot);
        for (int node = 0; node < nodes; node++)
            if (row[node] > NEGLIGIBLE_FLOW)
                pass_on(table, shares, knot, node);
        memset(row, 0, (size_t)nodes * sizeof *row);
        if (!budget_spend(&table->pass->work->budget, nodes))
            return false;
    }
    return true;
}

static bool fill_table(struct knot_table *table) {
    int64_t work = work_of_knot(table, table->spacing);
    for (int knot = 1; knot <= table->knots; knot++) {
        /* Floats must not overflow. */
        if (!budget_spend(&table->pass->work->budget, work) || table->largest > 1e30F)
            return false;
        add_knot(table, knot);
    }
    return true;
}

static double value_at_start(const struct knot_table *table) {
    wide past = (wide)table->knots * table->spacing - table->pass->hits->layers;
    double part = (double)past / table->spacing;
    return fmax(0, (1 - part) * table->now[0] + part * table->before[0]) * (1 - 1e-9);
}

bool interpolation_run(struct interpolation *pass, int64_t work) {
    enum { EDGE_WORK = 50 };
    struct arena_mark mark = arena_mark(pass->work->scratch);
    struct knot_table table = {.pass = pass, .graph = pass->graph, .depth = LEAST_DROP};
    place_arrivals(&table);
    bool ran = budget_spend(&pass->work->budget,
                            EDGE_WORK * (int64_t)pass->graph->first[pass->graph->node_count]) &&
               choose_spacing(&table, work) && open_table(&table) && fill_table(&table) &&
               (!pass->flows || find_flows(&table));
    if (ran && !pass->flows)
        pass->bound = value_at_start(&table);
    arena_release(pass->work->scratch, mark);
    return ran;
}

#include "solve/special/chance/cast_graph.h"

#include "solve/common/formulas.h"
#include "solve/common/hash_index.h"
#include "solve/common/method.h"

#include <assert.h>

enum { TIME_LEFT, POOL, FIRST_SKILL };
enum { FIRST_CAPACITY = 128, EDGES_PER_NODE = 5, KEY_WORDS_MAX = 4000000 };

#define TICKS_MAX (INT64_C(1) << 61)

struct graph_skill {
    int index;
    int64_t cast, cooldown, counted;
    struct cost cost; /* in the pool's unit */
    wide uses;
    int wait, count; /* words of the key, or -1 */
    bool is_endless;
    double mean;
};

struct builder {
    struct graph_shape shape;
    struct work *work;
    struct graph_skill *skills;
    int count, width;
    bool has_deadline, prunes;
    int64_t start[FIRST_SKILL], pool_grain, shortest_cast, dearest;
    struct hash_index nodes;
    struct cast_graph graph;
    int edge_count;
    int64_t *key, *waits; /* of the node being expanded; -1 for a skill that cannot be cast */
};

decimal graph_tick(const struct scenario *scenario, const struct hit_survey *survey) {
    decimal tick = 0;
    for (int i = 0; i < scenario->player.skill_count; i++)
        if (survey->skills[i].most > 0)
            tick = wide_gcd(scenario->player.skills[i].cast,
                            wide_gcd(scenario->player.skills[i].cooldown, tick));
    return wide_max(tick, 1);
}

bool skill_is_endless(const struct scenario *scenario, const struct hit_survey *survey, int skill) {
    const struct skill *spec = &scenario->player.skills[skill];
    return survey->skills[skill].most > 0 && spec->uses == NO_LIMIT &&
           (scenario->player.mana == NO_LIMIT || cost_next(skill_cost(spec), 1) == 0);
}

static bool add_skill(struct builder *builder, const struct scenario *scenario, int index,
                      wide cost_unit, bool is_timed) {
    const struct skill *given = &scenario->player.skills[index];
    struct graph_skill *skill = &builder->skills[builder->count++];
    decimal tick = builder->graph.tick;
    if (given->cast / tick > TICKS_MAX || given->cooldown / tick > TICKS_MAX)
        return false;
    *skill =
        (struct graph_skill){index, (int64_t)(given->cast / tick),
                             is_timed ? (int64_t)(given->cooldown / tick) : 0, .uses = given->uses};
    if (scenario->player.mana != NO_LIMIT)
        skill->cost = cost_in(skill_cost(given), cost_unit);
    wide counted = given->uses == NO_LIMIT ? 0 : given->uses;
    if (skill->cost.step > 0)
        counted =
            wide_max(counted, wide_div_up(wide_min(skill->cost.top, builder->start[POOL] + 1) -
                                              skill->cost.first,
                                          skill->cost.step));
    skill->counted = (int64_t)wide_min(counted, TICKS_MAX);
    skill->wait = skill->cooldown > skill->cast ? builder->width++ : -1;
    skill->count = counted > 0 ? builder->width++ : -1;
    builder->shortest_cast =
        skill->cast < builder->shortest_cast ? skill->cast : builder->shortest_cast;
    builder->dearest = (int64_t)wide_min(
        wide_max(builder->dearest, cost_next(skill->cost, skill->counted)), TICKS_MAX);
    return true;
}

static bool set_up(struct builder *builder, const struct scenario *scenario,
                   const struct hit_survey *survey) {
    bool asks_time = !kind_maximises(scenario->kind);
    wide cost_unit = 0;
    for (int i = 0; i < scenario->player.skill_count; i++)
        cost_unit = survey->skills[i].most > 0
                        ? cost_gcd(skill_cost(&scenario->player.skills[i]), cost_unit)
                        : cost_unit;
    wide pool =
        scenario->player.mana == NO_LIMIT || cost_unit == 0 ? 0 : scenario->player.mana / cost_unit;
    builder->graph.tick = graph_tick(scenario, survey);
    builder->has_deadline = scenario->time != NO_LIMIT;
    wide time = builder->has_deadline ? scenario->time / builder->graph.tick : 0;
    if (pool > TICKS_MAX || time > TICKS_MAX)
        return false;
    builder->start[POOL] = (int64_t)pool;
    builder->start[TIME_LEFT] = (int64_t)time;
    builder->pool_grain =
        builder->shape.pool_levels > 0 ? (int64_t)pool / builder->shape.pool_levels + 1 : 1;
    for (int i = 0; i < scenario->player.skill_count; i++) {
        if (survey->skills[i].most == 0)
            continue;
        if (!add_skill(builder, scenario, i, wide_max(cost_unit, 1),
                       asks_time || builder->has_deadline || builder->shape.follows_priority))
            return false;
        builder->skills[builder->count - 1].is_endless = skill_is_endless(scenario, survey, i);
        builder->skills[builder->count - 1].mean = survey->skills[i].mean;
        builder->graph.is_cyclic |= asks_time && skill_is_endless(scenario, survey, i);
    }
    /* Without a deadline or a cycle, only the pool and the counts keep the graph free of loops. */
    if (builder->shape.is_relaxation && !builder->graph.is_cyclic && !builder->has_deadline)
        builder->pool_grain = 1;
    return true;
}

static wide cost_at(const struct graph_skill *skill, const int64_t *key) {
    return skill->count < 0 ? skill->cost.first : cost_next(skill->cost, key[skill->count]);
}

/* The wait before the skill can start, or -1 if it never can. */
static int64_t wait_at(const struct builder *builder, const struct graph_skill *skill,
                       const int64_t *key) {
    int64_t wait = skill->wait < 0 ? 0 : key[skill->wait];
    bool can = (skill->count < 0 || key[skill->count] < skill->uses) &&
               cost_at(skill, key) <= key[POOL] &&
               (!builder->has_deadline || wait + skill->cast <= key[TIME_LEFT]);
    return can ? wait : -1;
}

static int64_t rounded(int64_t value, int64_t grain, bool up) {
    return grain == 1 ? value : (value + (up ? grain - 1 : 0)) / grain * grain;
}

/* States that differ only in what can no longer matter are made one. */
static void make_canonical(const struct builder *builder, int64_t *key) {
    bool pays = false;
    if (builder->has_deadline && builder->shortest_cast > 0)
        key[POOL] = (int64_t)wide_min(key[POOL], (wide)builder->dearest *
                                                     (key[TIME_LEFT] / builder->shortest_cast));
    for (const struct graph_skill *skill = builder->skills;
         skill < builder->skills + builder->count; skill++) {
        bool can = wait_at(builder, skill, key) >= 0;
        pays |= can && !skill->is_endless;
        if (!can && skill->wait >= 0)
            key[skill->wait] = builder->has_deadline ? key[TIME_LEFT] + 1 : 0;
        if (!can && skill->count >= 0 && skill->uses != NO_LIMIT)
            key[skill->count] = skill->counted;
    }
    key[POOL] = pays ? key[POOL] : 0;
}

static void follow(const struct builder *builder, const struct graph_skill *cast, int64_t took,
                   int64_t *next) {
    const int64_t *key = builder->key;
    bool hopes = builder->shape.is_relaxation;
    memcpy(next, key, (size_t)builder->width * sizeof *key);
    next[TIME_LEFT] -= builder->has_deadline ? took : 0;
    next[POOL] -= (int64_t)cost_at(cast, key);
    if (next[POOL] != key[POOL])
        next[POOL] = (int64_t)wide_min(rounded(next[POOL], builder->pool_grain, hopes), key[POOL]);
    if (cast->count >= 0 && next[cast->count] < cast->counted)
        next[cast->count]++;
    for (const struct graph_skill *skill = builder->skills;
         skill < builder->skills + builder->count; skill++) {
        if (skill->wait < 0)
            continue;
        int64_t wait = skill == cast ? skill->cooldown - skill->cast : key[skill->wait] - took;
        /* A cast of no time must keep its cooldown, and a rounded wait must never grow. */
        int64_t near = wait <= 0   ? 0
                       : took == 0 ? wait
                                   : rounded(wait, builder->shape.time_grain, !hopes);
        next[skill->wait] = skill != cast && near > key[skill->wait] ? key[skill->wait] : near;
    }
    make_canonical(builder, next);
}

/* Casting an endless skill within another's wait never hurts: a play that wanted it later can count
 * its result then. */
static bool is_outdone(const struct builder *builder, int number) {
    int64_t wait = builder->waits[number];
    for (int i = 0; i < builder->count; i++) {
        int64_t end = builder->waits[i] + builder->skills[i].cast;
        if (i != number && builder->waits[i] >= 0 && builder->skills[i].is_endless && end <= wait &&
            (end < wait + builder->skills[number].cast || i < number))
            return true;
    }
    return false;
}

static int by_priority(const struct builder *builder) {
    int best = -1;
    for (int i = 0; i < builder->count; i++)
        if (builder->waits[i] >= 0 &&
            (best < 0 || builder->waits[i] < builder->waits[best] ||
             (builder->waits[i] == builder->waits[best] &&
              builder->skills[i].mean > builder->skills[best].mean * (1 + 1e-11))))
            best = i;
    return best;
}

static bool expand(struct builder *builder, int node) {
    struct hash_index *nodes = &builder->nodes;
    memcpy(builder->key, hash_index_key(nodes, node),
           (size_t)builder->width * sizeof *builder->key);
    for (int i = 0; i < builder->count; i++)
        builder->waits[i] = wait_at(builder, &builder->skills[i], builder->key);
    int only = builder->shape.follows_priority ? by_priority(builder) : -1;
    builder->graph.first[node] = builder->edge_count;
    for (int i = 0; i < builder->count; i++) {
        if (builder->waits[i] < 0 ||
            (only >= 0 ? i != only : builder->prunes && is_outdone(builder, i)))
            continue;
        int64_t took = builder->waits[i] + builder->skills[i].cast;
        follow(builder, &builder->skills[i], took, hash_index_key(nodes, nodes->count));
        int to = hash_index_add(nodes, hash_index_key(nodes, nodes->count));
        builder->graph.is_cut |=
            to == HASH_INDEX_NONE || builder->edge_count == EDGES_PER_NODE * nodes->capacity;
        if (builder->graph.is_cut ||
            !budget_spend(&builder->work->budget,
                          60 + 16 * (int64_t)builder->count + (node > 1 << 14 ? 200 : 0)))
            return false;
        builder->graph.edges[builder->edge_count++] =
            (struct cast_edge){builder->skills[i].index, to, took};
    }
    return true;
}

static bool explore(struct builder *builder, int capacity) {
    struct arena *scratch = builder->work->scratch;
    struct hash_index *nodes = &builder->nodes;
    builder->graph.first = ARENA_TRY(scratch, int, capacity + 1);
    builder->graph.edges = ARENA_TRY(scratch, struct cast_edge, capacity * EDGES_PER_NODE);
    builder->graph.is_cut = false;
    builder->edge_count = 0;
    if (!builder->graph.first || !builder->graph.edges ||
        !hash_index_open(nodes, scratch, builder->width, capacity))
        return false;
    int64_t *start = memset(hash_index_key(nodes, 0), 0, (size_t)builder->width * sizeof *start);
    memcpy(start, builder->start, sizeof builder->start);
    hash_index_add(nodes, start);
    int node = 0;
    while (node < nodes->count && expand(builder, node))
        node++;
    builder->graph.node_count = nodes->count;
    for (int rest = node + (node < nodes->count); rest <= nodes->count; rest++)
        builder->graph.first[rest] = builder->edge_count;
    return node == nodes->count;
}

/* Reverse postorder, in which few edges of a cyclic graph lead back. */
static void order_depth_first(const struct cast_graph *graph, int *order, int *next_edge,
                              struct arena *arena) {
    int *stack = ARENA_NEW(arena, int, graph->node_count);
    int placed = graph->node_count;
    stack[0] = 0;
    next_edge[0] = 1;
    for (int depth = 1; depth > 0;) {
        int node = stack[depth - 1];
        int edge = graph->first[node] + next_edge[node]++ - 1;
        if (edge == graph->first[node + 1]) {
            order[--placed] = stack[--depth];
        } else if (next_edge[graph->edges[edge].to] == 0) {
            next_edge[graph->edges[edge].to] = 1;
            stack[depth++] = graph->edges[edge].to;
        }
    }
}

/* Kahn's order, level by level, so that a backward pass needs few nodes at a time. */
static void order_by_level(const struct cast_graph *graph, int *order, int *incoming) {
    int placed = 1;
    for (int edge = 0; edge < graph->first[graph->node_count]; edge++)
        incoming[graph->edges[edge].to]++;
    order[0] = 0;
    for (int i = 0; i < placed; i++)
        for (int edge = graph->first[order[i]]; edge < graph->first[order[i] + 1]; edge++)
            if (--incoming[graph->edges[edge].to] == 0)
                order[placed++] = graph->edges[edge].to;
    assert(placed == graph->node_count);
}

static struct cast_graph in_order(const struct cast_graph *graph, struct arena *to,
                                  struct arena *scratch) {
    int *order = ARENA_NEW(scratch, int, graph->node_count);
    int *places = ARENA_ZERO(scratch, int, graph->node_count);
    if (graph->is_cyclic)
        order_depth_first(graph, order, places, scratch);
    else
        order_by_level(graph, order, places);
    struct cast_graph ordered = *graph;
    ordered.first = ARENA_NEW(to, int, graph->node_count + 1);
    ordered.edges = ARENA_NEW(to, struct cast_edge, graph->first[graph->node_count]);
    for (int i = 0; i < graph->node_count; i++)
        places[order[i]] = i;
    int count = 0;
    for (int i = 0; i < graph->node_count; i++) {
        ordered.first[i] = count;
        for (int edge = graph->first[order[i]]; edge < graph->first[order[i] + 1];
             edge++, count++) {
            ordered.edges[count] = graph->edges[edge];
            ordered.edges[count].to = places[graph->edges[edge].to];
        }
    }
    ordered.first[graph->node_count] = count;
    return ordered;
}

/* Small graphs are the rule, so room grows in a few large strides. */
static bool explore_within_limit(struct builder *builder) {
    int most = (int)wide_min(builder->shape.nodes_max, KEY_WORDS_MAX / builder->width + 1);
    struct arena_mark mark = arena_mark(builder->work->scratch);
    for (int capacity = FIRST_CAPACITY;; capacity *= 16) {
        bool is_last = capacity * 4 >= most;
        if (explore(builder, is_last ? most : capacity))
            return true;
        if (is_last || !builder->graph.is_cut)
            return builder->graph.is_cut && builder->shape.may_cut;
        arena_release(builder->work->scratch, mark);
    }
}

bool cast_graph_build(struct cast_graph *graph, const struct scenario *scenario,
                      const struct hit_survey *survey, struct graph_shape shape,
                      struct work *work) {
    struct arena *scratch = work->scratch;
    struct arena_mark mark = arena_mark(scratch);
    struct arena_mark kept = arena_mark(work->keep);
    struct builder builder = {
        shape,
        work,
        ARENA_NEW(scratch, struct graph_skill, scenario->player.skill_count),
        .width = FIRST_SKILL,
        .prunes = method_is_on(work, "chance/fillers-first"),
        .shortest_cast = TICKS_MAX,
        .key = ARENA_NEW(scratch, int64_t, FIRST_SKILL + 2 * scenario->player.skill_count),
        .waits = ARENA_NEW(scratch, int64_t, scenario->player.skill_count)};
    bool built = set_up(&builder, scenario, survey) && explore_within_limit(&builder);
    if (built)
        *graph = in_order(&builder.graph, work->keep, scratch);
    arena_release(scratch, mark);
    if (built) {
        graph->edges =
            ARENA_COPY(scratch, struct cast_edge, graph->edges, graph->first[graph->node_count]);
        graph->first = ARENA_COPY(scratch, int, graph->first, graph->node_count + 1);
        graph->hints = ARENA_ZERO(scratch, int, graph->is_cyclic ? graph->node_count : 0);
    }
    arena_release(work->keep, kept);
    return built;
}

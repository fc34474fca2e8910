/* A breadth-first walk with the solvers' step, and a hash table of the states seen. These make
 * the nodes fewer:
 * - Fillers first: a cast is left out if an endless skill fits in its wait. A skill that costs
 *   something must not prune in this way, since it might leave too little for later.
 * - Unrolling: a state also holds the most HP that can be left, and a play ends when that is 0.
 * - Rounding: waits and the pool are rounded to a grain. Rounding a wait down is valid for any
 *   grain, so a bound with cycles gives each cooldown its own; see rents.h. Such grains widened
 *   gaps in odds, which therefore keeps one for all.
 * - A beam: only the states of beam.c are kept, with a slow but legal way back from all others. */
#include "solve/special/chance/cast_graph.h"

#include "solve/common/hash_index.h"
#include "solve/common/method.h"
#include "solve/search/priority.h"
#include "solve/special/chance/beam.h"
#include "solve/special/chance/rents.h"

#include <math.h>

enum { FIRST_CAPACITY = 128, EDGES_PER_NODE = 5, KEY_WORDS_MAX = 4400000 };

/* Means count as equal if they agree to so many parts. */
#define RANK_PARTS 0x1p36

struct builder {
    struct graph_shape shape;
    struct work *work;
    const struct hit_survey *survey;
    struct instance instance;
    bool *is_endless; /* per skill of the instance */
    double best_mean;
    bool has_deadline, prunes;
    wide cost_unit, pool_grain, dearest;
    int64_t shortest_cast, filler_cast;
    int64_t *time_grains; /* per timer; NULL to keep the waits exact */
    struct hash_index nodes;
    struct cast_graph graph;
    int edge_count;
    struct state *state, *next; /* of the node being expanded, and after a cast */
    int64_t left, next_left; /* in an unrolled graph, the most HP that these two have, in units */
    int64_t *starts;         /* per skill, from that node */
};

bool skill_is_endless(const struct scenario *scenario, const struct hit_survey *survey, int skill) {
    const struct skill *spec = &scenario->player.skills[skill];
    return survey->skills[skill].most > 0 && spec->uses == NO_LIMIT &&
           (scenario->player.mana == NO_LIMIT || cost_next(skill_cost(spec), 1) == 0);
}

/* The scenario without what cannot matter: skills that never hurt and, where time does not count,
 * cooldowns. */
static const struct scenario *what_matters(const struct builder *builder,
                                           const struct scenario *scenario) {
    struct arena *scratch = builder->work->scratch;
    struct scenario plain = scenario_copy(scratch, scenario);
    bool is_timed =
        !kind_maximises(scenario->kind) || builder->has_deadline || builder->shape.follows_priority;
    for (int i = 0; i < plain.player.skill_count; i++) {
        if (builder->survey->skills[i].most == 0)
            plain.player.skills[i].uses = 0;
        if (!is_timed)
            plain.player.skills[i].cooldown = 0;
    }
    return ARENA_COPY(scratch, struct scenario, &plain, 1);
}

static void survey_skills(struct builder *builder, const struct scenario *scenario) {
    const struct instance_fighter *player = &builder->instance.player;
    builder->is_endless = ARENA_NEW(builder->work->scratch, bool, player->count);
    for (int i = 0; i < player->count; i++) {
        const struct instance_skill *skill = &player->skills[i];
        builder->is_endless[i] = skill_is_endless(scenario, builder->survey, skill->index);
        builder->graph.is_cyclic |= !kind_maximises(scenario->kind) && builder->is_endless[i] &&
                                    !builder->shape.is_unrolled;
        builder->best_mean = fmax(builder->best_mean, builder->survey->skills[skill->index].mean);
        builder->shortest_cast = time_min(builder->shortest_cast, skill->cast);
        if (builder->is_endless[i] && skill->timer == NONE)
            builder->filler_cast = time_max(builder->filler_cast, skill->cast);
        builder->dearest = wide_max(builder->dearest, cost_next(skill->cost, skill->counted));
        builder->cost_unit = cost_gcd(skill->cost, builder->cost_unit);
    }
}

/* A skill that takes no time counts as an eighth of its cooldown. */
static void find_time_grains(struct builder *builder) {
    const struct instance_fighter *player = &builder->instance.player;
    if (builder->shape.grains_in_four_casts == 0 || player->count == 0)
        return;
    wide total = 0;
    for (const struct instance_skill *skill = player->skills;
         skill < player->skills + player->count; skill++)
        total += skill->cast > 0 ? skill->cast : skill->cooldown / 8;
    double grain = 4 * (double)wide_min(total / player->count, INT32_MAX) /
                   builder->shape.grains_in_four_casts;
    builder->time_grains = ARENA_NEW(builder->work->scratch, int64_t, player->first_buff);
    for (int i = 0; i < player->first_buff; i++)
        builder->time_grains[i] = (int64_t)grain + 1;
    if (!builder->shape.is_relaxation || !builder->graph.is_cyclic ||
        !method_is_on(builder->work, "chance/fitted-grains"))
        return;
    struct rents rents = rents_find(builder->work, &builder->instance, builder->survey);
    for (int i = 0; i < player->count; i++)
        if (player->skills[i].timer != NONE &&
            budget_spend(&builder->work->budget, 300 * (int64_t)player->count))
            builder->time_grains[player->skills[i].timer] = rents_grain(&rents, player, i, grain);
}

static bool set_up(struct builder *builder, const struct scenario *scenario) {
    struct arena *scratch = builder->work->scratch;
    struct instance *instance = &builder->instance;
    *instance = instance_new(scratch, what_matters(builder, scenario));
    if (!instance->fits)
        return false;
    builder->graph.tick = instance->grid;
    builder->state = state_new(scratch, instance);
    builder->next = state_new(scratch, instance);
    builder->starts = ARENA_NEW(scratch, int64_t, instance->player.count);
    survey_skills(builder, scenario);
    find_time_grains(builder);
    builder->cost_unit = wide_max(builder->cost_unit, 1);
    builder->pool_grain = builder->cost_unit;
    /* Without a deadline or a cycle, only the pool and the counts keep the graph free of loops. */
    bool pool_must_fall =
        builder->shape.is_relaxation && !builder->graph.is_cyclic && !builder->has_deadline;
    if (builder->shape.pool_levels > 0 && !pool_must_fall)
        builder->pool_grain *=
            instance->player.pool / builder->cost_unit / builder->shape.pool_levels + 1;
    return true;
}

static wide rounded(wide value, wide grain, bool up) {
    return (up ? wide_div_up(value, grain) : wide_div(value, grain)) * grain;
}

/* Rounds the pool and the waits that a cast has left. A cast of no time must keep its cooldown, and
 * neither the pool nor another skill's wait may grow. */
static void round_state(const struct builder *builder, int cast) {
    const struct instance_fighter *player = &builder->instance.player;
    const struct state *before = builder->state;
    struct state *state = builder->next;
    bool favours = builder->shape.is_relaxation;
    if (builder->pool_grain > builder->cost_unit && state->player.pool != before->player.pool)
        state->player.pool = wide_min(rounded(state->player.pool, builder->pool_grain, favours),
                                      before->player.pool);
    if (!builder->time_grains || state->time == before->time)
        return;
    for (int i = GCD_TIMER + 1; i < player->first_buff; i++) {
        int64_t wait = time_max(0, state->player.timers[i] - state->time);
        wait = (int64_t)rounded(wait, builder->time_grains[i], !favours);
        if (i != player->skills[cast].timer)
            wait = time_min(wait, before->player.timers[i] - before->time);
        state->player.timers[i] = state->time + wait;
    }
}

/* States that differ only in what can no longer matter are made one. */
static void forget_the_spent(const struct builder *builder, struct state *state) {
    const struct instance *instance = &builder->instance;
    struct state_fighter *player = &state->player;
    bool pays = false;
    if (builder->has_deadline && builder->shortest_cast > 0)
        player->pool =
            wide_min(player->pool, wide_mul(builder->dearest, (instance->limit - state->time) /
                                                                  builder->shortest_cast));
    for (int i = 0; i < instance->player.count; i++) {
        const struct instance_skill *skill = &instance->player.skills[i];
        if (state_earliest(instance, state, i, instance->limit) != NEVER) {
            pays |= !builder->is_endless[i];
            continue;
        }
        if (skill->timer != NONE)
            player->timers[skill->timer] = builder->has_deadline ? instance->limit + 1 : 0;
        if (skill->counter != NONE && skill->uses != NEVER)
            player->timers[skill->counter] = skill->counted;
    }
    if (!pays)
        player->pool = 0;
}

/* Casting an endless skill within another's wait never hurts: a play that wanted it later can count
 * its result then. */
static bool is_outdone(const struct builder *builder, int number) {
    const struct instance_fighter *player = &builder->instance.player;
    int64_t start = builder->starts[number];
    for (int i = 0; i < player->count; i++) {
        int64_t end = builder->starts[i] + player->skills[i].cast;
        if (i != number && builder->is_endless[i] && end <= start &&
            (end < start + player->skills[number].cast || i < number))
            return true;
    }
    return false;
}

static void rank_by_mean(const void *context, const struct state *state, struct pick *pick) {
    const struct builder *builder = context;
    (void)state;
    double mean = builder->survey->skills[builder->instance.player.skills[pick->skill].index].mean;
    pick->urgency = URGENCY_HITS;
    pick->worth = llround(mean / builder->best_mean * RANK_PARTS);
    pick->time = 1;
}

static void settle(const void *context, struct state *state) {
    const struct builder *builder = context;
    forget_the_spent(builder, state);
    state_normalise(&builder->instance, state);
}

/* Makes every wait as long as the longest, in whole fillers, and empties the pool. Such states are
 * few, and fillers lead through them to one in which all skills are ready. */
static void leave_beam(const struct builder *builder, struct state *state) {
    int timers = builder->instance.player.first_buff;
    int64_t longest = 0;
    state->player.pool = 0;
    for (int i = GCD_TIMER + 1; i < timers; i++)
        longest = time_max(longest, state->player.timers[i] - state->time);
    for (int i = GCD_TIMER + 1; i < timers; i++)
        state->player.timers[i] =
            state->time + (int64_t)rounded(longest, time_max(1, builder->filler_cast), true);
}

static const int64_t *next_key(struct builder *builder) {
    int64_t *key = hash_index_key(&builder->nodes, builder->nodes.count);
    state_write_key(&builder->instance, builder->next, key);
    if (builder->shape.is_unrolled)
        key[builder->instance.key_width] = builder->next_left;
    return key;
}

/* The node of `builder->next`, or HASH_INDEX_NONE if there is no room. */
static int add_node(struct builder *builder) {
    settle(builder, builder->next);
    if (builder->shape.follows_beam) {
        int node = hash_index_find(&builder->nodes, next_key(builder));
        if (node != HASH_INDEX_NONE)
            return node;
        leave_beam(builder, builder->next);
        settle(builder, builder->next);
    }
    return hash_index_add(&builder->nodes, next_key(builder));
}

/* Every play that has surely killed ends at one node. */
static void deal_least_hit(struct builder *builder, int skill) {
    const struct hit_survey *survey = builder->survey;
    wide least = survey->skills[builder->instance.player.skills[skill].index].least;
    builder->next_left = (int64_t)wide_max(0, builder->left - wide_div_up(least, survey->unit));
    if (builder->next_left == 0)
        state_reset(&builder->instance, builder->next);
}

static bool add_edge(struct builder *builder, int skill, int64_t work) {
    const struct instance *instance = &builder->instance;
    state_copy(instance, builder->next, builder->state);
    state_cast(instance, builder->next, skill, builder->starts[skill]);
    int64_t took = builder->next->time - builder->state->time;
    round_state(builder, skill);
    if (builder->shape.is_unrolled)
        deal_least_hit(builder, skill);
    int to = add_node(builder);
    builder->graph.is_cut |=
        to == HASH_INDEX_NONE || builder->edge_count == EDGES_PER_NODE * builder->nodes.capacity;
    if (builder->graph.is_cut || !budget_spend(&builder->work->budget, work))
        return false;
    builder->graph.edges[builder->edge_count++] =
        (struct cast_edge){instance->player.skills[skill].index, to, took};
    return true;
}

static bool expand(struct builder *builder, int node) {
    enum { EDGE_WORK = 60, SKILL_WORK = 16, CACHED_NODES = 1 << 14, CACHE_MISS_WORK = 200 };
    const struct instance *instance = &builder->instance;
    int count = instance->player.count;
    int64_t work =
        EDGE_WORK + SKILL_WORK * (int64_t)count + (node > CACHED_NODES ? CACHE_MISS_WORK : 0);
    state_read_key(instance, builder->state, hash_index_key(&builder->nodes, node));
    for (int i = 0; i < count; i++)
        builder->starts[i] = state_earliest(instance, builder->state, i, instance->limit);
    builder->graph.first[node] = builder->edge_count;
    if (builder->shape.is_unrolled) {
        builder->left = hash_index_key(&builder->nodes, node)[instance->key_width];
        if (builder->left == 0)
            return true;
    }
    if (builder->shape.follows_priority) {
        int skill = priority_choose(instance, builder->state, rank_by_mean, builder).skill;
        return skill == NONE || add_edge(builder, skill, work);
    }
    for (int i = 0; i < count; i++)
        if (builder->starts[i] != NEVER && !(builder->prunes && is_outdone(builder, i)) &&
            !add_edge(builder, i, work))
            return false;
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
        !hash_index_open(nodes, scratch, builder->instance.key_width + builder->shape.is_unrolled,
                         capacity))
        return false;
    state_reset(&builder->instance, builder->next);
    builder->next->player.pool = rounded(builder->next->player.pool, builder->cost_unit, false);
    state_normalise(&builder->instance, builder->next);
    if (builder->shape.is_unrolled)
        builder->next_left = (int64_t)wide_div_up(builder->survey->hp, builder->survey->unit);
    hash_index_add(nodes, next_key(builder));
    struct state_beam beam = {
        &builder->instance, builder->survey, builder->work, nodes, settle, builder};
    /* Half of the room is left for the states that lead back. */
    int beam_nodes = (int)wide_min(capacity / 2, (wide)capacity * EDGES_PER_NODE /
                                                     (builder->instance.player.count + 1));
    if (builder->shape.follows_beam && !beam_find_states(&beam, beam_nodes))
        return false;
    int node = 0;
    while (node < nodes->count && expand(builder, node))
        node++;
    builder->graph.node_count = nodes->count;
    for (int rest = node + (node < nodes->count); rest <= nodes->count; rest++)
        builder->graph.first[rest] = builder->edge_count;
    return node == nodes->count;
}

/* Reverse postorder, in which few edges of a cyclic graph lead back. Returns how many nodes the
 * start reaches. */
static int order_depth_first(const struct cast_graph *graph, int *order, int *next_edge,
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
    memmove(order, order + placed, (size_t)(graph->node_count - placed) * sizeof *order);
    return graph->node_count - placed;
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
    struct cast_graph ordered = *graph;
    if (graph->is_cyclic)
        ordered.node_count = order_depth_first(graph, order, places, scratch);
    else
        order_by_level(graph, order, places);
    ordered.first = ARENA_NEW(to, int, graph->node_count + 1);
    ordered.edges = ARENA_NEW(to, struct cast_edge, graph->first[graph->node_count]);
    for (int i = 0; i < ordered.node_count; i++)
        places[order[i]] = i;
    int count = 0;
    for (int i = 0; i < ordered.node_count; i++) {
        ordered.first[i] = count;
        for (int edge = graph->first[order[i]]; edge < graph->first[order[i] + 1];
             edge++, count++) {
            ordered.edges[count] = graph->edges[edge];
            ordered.edges[count].to = places[graph->edges[edge].to];
        }
    }
    ordered.first[ordered.node_count] = count;
    return ordered;
}

/* Small graphs are the rule, so room grows in a few large strides. */
static bool explore_within_limit(struct builder *builder) {
    int most =
        (int)wide_min(builder->shape.nodes_max, KEY_WORDS_MAX / builder->instance.key_width + 1);
    struct arena_mark mark = arena_mark(builder->work->scratch);
    for (int capacity = FIRST_CAPACITY;; capacity *= 16) {
        bool is_last = capacity * 4 >= most || builder->shape.follows_beam;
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
    struct builder builder = {shape,
                              work,
                              survey,
                              .has_deadline = scenario->time != NO_LIMIT,
                              .prunes = method_is_on(work, "chance/fillers-first"),
                              .shortest_cast = NEVER};
    bool built = set_up(&builder, scenario) && explore_within_limit(&builder);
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

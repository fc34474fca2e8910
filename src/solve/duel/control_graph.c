#include "solve/duel/control_graph.h"

#include "solve/common/arithmetic.h"

#include <math.h>

enum { FIRST_NODES = 64, RANGES_MAX = 4096, WORK_PER_ARC = 150, WORK_PER_WORD = 12 };
enum { WORK_PER_STRIKE = 100 };

/* An option forks at most at a script, a stun, an aim, a crit, a blow and a hold. */
enum { DEPTH_MAX = 10 };

struct graph_builder {
    struct control_graph *graph;
    const struct instance *instance;
    const struct priority_rule *rule;
    struct work *work;
    int option_room, arc_room;
    struct state *states[DEPTH_MAX]; /* the first is the node's */
    wide *cuts[SIDE_COUNT];
    int64_t *key;
    bool idles, failed;
};

/* The way from a node to one of its heads, so far. */
struct path {
    uint64_t chance;
    int draw;
    int depth;       /* of its state */
    bool has_forked; /* or has a draw */
};

static void *grown(struct graph_builder *builder, const void *items, int count, int room,
                   size_t size) {
    void *more = arena_try(builder->work->scratch, (size_t)room + 1, size);
    builder->failed |= !more;
    return more && count > 0 ? memcpy(more, items, (size_t)count * size) : more;
}

static int node_of(struct graph_builder *builder, struct state *state) {
    struct control_graph *graph = builder->graph;
    state_normalise(builder->instance, state);
    state_write_key(builder->instance, state, builder->key);
    if (graph->keys.count == graph->keys.capacity) {
        int room = 2 * graph->keys.capacity;
        graph->nodes = grown(builder, graph->nodes, graph->keys.count, room, sizeof *graph->nodes);
        builder->failed |= !hash_index_grow(&graph->keys, builder->work->scratch, room);
    }
    return builder->failed ? 0 : hash_index_add(&graph->keys, builder->key);
}

static void add_arc(struct graph_builder *builder, struct path path) {
    struct control_graph *graph = builder->graph;
    int head = node_of(builder, builder->states[path.depth]);
    budget_spend(&builder->work->budget, WORK_PER_ARC + WORK_PER_WORD * graph->keys.width);
    for (int i = graph->options[graph->option_count - 1].first_arc; i < graph->arc_count; i++)
        if (graph->arcs[i].head == head && graph->arcs[i].draw == path.draw) {
            graph->arcs[i].chance += path.chance;
            return;
        }
    if (graph->arc_count == builder->arc_room)
        graph->arcs = grown(builder, graph->arcs, graph->arc_count, builder->arc_room *= 2,
                            sizeof *graph->arcs);
    if (!builder->failed)
        graph->arcs[graph->arc_count++] = (struct control_arc){path.chance, path.draw, head};
}

/* One of several ways on, with a state of its own. */
static struct path fork_path(struct graph_builder *builder, struct path path, uint64_t chance) {
    assert(path.depth + 1 < DEPTH_MAX);
    state_copy(builder->instance, builder->states[path.depth + 1], builder->states[path.depth]);
    return (struct path){both(path.chance, chance), path.draw, path.depth + 1, true};
}

/* A node stands between one action and the next, so that their outcomes do not multiply. */
static bool ends_arc(struct path path, struct event event) {
    if (event.type == EVENT_TIME)
        return path.has_forked;
    if (event.type == EVENT_BLOW && path.draw != NONE)
        return true;
    return event.type == EVENT_END || event.type == EVENT_CHOICE || event.type == EVENT_SCRIPT ||
           (event.opens && path.has_forked);
}

static void follow(struct graph_builder *builder, struct path path);

/* Where a toss can go both ways, a fork follows "no". Returns the path that goes on. */
static struct path pass_toss(struct graph_builder *builder, struct path path, struct event event) {
    const struct instance *instance = builder->instance;
    struct state *state = builder->states[path.depth];
    /* Strikes that do nothing make no arcs, however many there are. */
    if (state_turn(instance, state)->strikes > 0)
        builder->failed |= !budget_spend_or_fall_back(&builder->work->budget, WORK_PER_STRIKE);
    if (event.can_be[false] && event.can_be[true]) {
        struct path other = fork_path(builder, path, event.odds[false]);
        turn_settle(instance, builder->states[other.depth], false);
        follow(builder, other);
        path.chance = both(path.chance, event.odds[true]);
        path.has_forked = true;
    }
    turn_settle(instance, state, event.can_be[true]);
    return path;
}

/* The same for a blow: a fork follows an amount of 0, and the path takes the others as its draw. */
static struct path pass_blow(struct graph_builder *builder, struct path path, struct blow blow) {
    struct draws *draws = &builder->graph->draws;
    struct state *state = builder->states[path.depth];
    int number = draws_find(draws, builder->instance, state, blow, builder->work);
    if (number == NONE) {
        builder->failed = true;
        return path;
    }
    struct draw draw = draws->items[number];
    turn_settle(builder->instance, state, true);
    if (draw.count == 0)
        return path;
    if (draw.can_be_nothing)
        follow(builder, fork_path(builder, path, draw.nothing));
    path.draw = number;
    path.has_forked = true;
    return path;
}

/* Plays on from the path's state, and gives the newest option an arc for each way that it goes. */
static void follow(struct graph_builder *builder, struct path path) {
    struct control_graph *graph = builder->graph;
    const struct instance *instance = builder->instance;
    struct state *state = builder->states[path.depth];
    bool has_waited = false;
    while (!builder->failed) {
        struct event event = turn_next(instance, state, builder->idles);
        if (ends_arc(path, event) || (event.type == EVENT_TIME && has_waited)) {
            add_arc(builder, path);
            return;
        }
        if (event.type == EVENT_TIME) {
            graph->options[graph->option_count - 1].time += turn_pass_time(instance, state);
            has_waited = true;
        } else if (event.type == EVENT_TOSS) {
            path = pass_toss(builder, path, event);
        } else {
            path = pass_blow(builder, path, event.blow);
        }
    }
}

static int16_t range_of(struct graph_builder *builder, enum side side, struct hp_range range) {
    struct control_graph *graph = builder->graph;
    if (range.low == 0 && range.high == builder->instance->opposition->hp[side])
        return 0;
    int number = 1;
    while (number < graph->range_count &&
           (graph->ranges[number].low != range.low || graph->ranges[number].high != range.high))
        number++;
    builder->failed |= number == RANGES_MAX;
    if (builder->failed)
        return 0;
    graph->ranges[number] = range;
    graph->range_count += number == graph->range_count;
    return (int16_t)number;
}

/* Returns the start of its paths. `box` is NULL for any HP. */
static struct path start_option(struct graph_builder *builder, int skill,
                                const struct hp_range *box) {
    struct control_graph *graph = builder->graph;
    if (graph->option_count == builder->option_room)
        graph->options = grown(builder, graph->options, graph->option_count,
                               builder->option_room *= 2, sizeof *graph->options);
    struct control_option option = {.first_arc = graph->arc_count, .skill = (int16_t)skill};
    for (int side = 0; box && side < SIDE_COUNT; side++)
        option.ranges[side] = range_of(builder, (enum side)side, box[side]);
    if (!builder->failed)
        graph->options[graph->option_count++] = option;
    state_copy(builder->instance, builder->states[1], builder->states[0]);
    return (struct path){SURE, NONE, .depth = 1};
}

static void add_cast(struct graph_builder *builder, int skill, const struct hp_range *box) {
    struct path path = start_option(builder, skill, box);
    turn_choose(builder->instance, builder->states[path.depth], skill, builder->idles);
    follow(builder, path);
}

static void add_choices(struct graph_builder *builder) {
    const struct instance *instance = builder->instance;
    const struct state *state = builder->states[0];
    const wide *full = instance->opposition->hp;
    enum breadth breadth = builder->graph->breadth;
    int favourite = priority_rule_choose(builder->rule, state, full);
    bool can_surely_cast = false;
    for (int skill = 0; skill < instance->player.count; skill++) {
        if (!turn_allows(instance, state, SIDE_PLAYER, skill))
            continue;
        struct hp_range box[SIDE_COUNT];
        bool is_sure = true;
        for (int side = 0; side < SIDE_COUNT; side++) {
            box[side] =
                (struct hp_range){0, turn_threshold(instance, SIDE_PLAYER, skill, (enum side)side)};
            is_sure &= box[side].high == full[side];
        }
        if (breadth == BREADTH_NARROW && is_sure && skill != favourite &&
            builder->rule->worths[skill].heals_at == 0)
            continue;
        can_surely_cast |= is_sure;
        add_cast(builder, skill, box);
    }
    bool is_early = state_turn(instance, state)->phase == PHASE_INSTANTS;
    if (breadth == BREADTH_ALL || favourite == NONE || !can_surely_cast ||
        (breadth == BREADTH_BUSY && is_early))
        add_cast(builder, NONE, NULL);
}

/* The weight with which the enemy draws a skill at that HP, among those of its priority. */
static decimal script_weight(const struct graph_builder *builder, int skill, const wide *hp) {
    const struct instance *instance = builder->instance;
    if (!turn_is_low_enough(instance, SIDE_ENEMY, skill, hp))
        return 0;
    return turn_allows(instance, builder->states[0], SIDE_ENEMY, skill)
               ? skill_extras(&instance->opposition->enemy, skill)->weight
               : 0;
}

static void add_script(struct graph_builder *builder, const struct hp_range *box, const wide *hp) {
    const struct instance_fighter *enemy = &builder->instance->opposition->enemy;
    decimal top = -WIDE_MAX;
    decimal total = 0;
    for (int skill = 0; skill < enemy->count; skill++) {
        decimal weight = script_weight(builder, skill, hp);
        decimal priority = skill_extras(enemy, skill)->priority;
        if (weight > 0 && priority >= top) {
            total = weight + (priority == top ? total : 0);
            top = priority;
        }
    }
    if (total == 0) {
        add_cast(builder, NONE, box);
        return;
    }
    struct path start = start_option(builder, NONE, box);
    for (int skill = 0; skill < enemy->count; skill++) {
        decimal weight = script_weight(builder, skill, hp);
        if (weight == 0 || skill_extras(enemy, skill)->priority != top)
            continue;
        struct path path = fork_path(builder, start, (uint64_t)scale(SURE, weight, total).whole);
        path.has_forked = weight < total;
        turn_choose(builder->instance, builder->states[path.depth], skill, builder->idles);
        follow(builder, path);
    }
}

static int add_cut(wide *cuts, int count, wide cut) {
    int at = 0;
    while (at < count && cuts[at] < cut)
        at++;
    if (at < count && cuts[at] == cut)
        return count;
    memmove(cuts + at + 1, cuts + at, (size_t)(count - at) * sizeof *cuts);
    cuts[at] = cut;
    return count + 1;
}

/* The HP of `of` at which the play of `side` may change, rising from 0 to the whole. */
static int find_cuts(const struct graph_builder *builder, enum side side, enum side of) {
    const struct instance *instance = builder->instance;
    wide *cuts = builder->cuts[of];
    int count = add_cut(cuts, add_cut(cuts, 0, 0), instance->opposition->hp[of]);
    for (int skill = 0; skill < instance_side(instance, side)->count; skill++) {
        count = add_cut(cuts, count, turn_threshold(instance, side, skill, of));
        if (side == SIDE_PLAYER && of == SIDE_PLAYER)
            count = add_cut(cuts, count, builder->rule->worths[skill].heals_at);
    }
    return count;
}

/* A side that follows a rule has one option for each box in which that rule does not change. */
static void add_boxes(struct graph_builder *builder, enum side side) {
    int own_cuts = find_cuts(builder, side, SIDE_PLAYER);
    int enemy_cuts = find_cuts(builder, side, SIDE_ENEMY);
    for (int i = 1; i < own_cuts; i++)
        for (int k = 1; k < enemy_cuts && !builder->failed; k++) {
            const wide hp[] = {builder->cuts[SIDE_PLAYER][i], builder->cuts[SIDE_ENEMY][k]};
            const struct hp_range box[] = {{builder->cuts[SIDE_PLAYER][i - 1], hp[SIDE_PLAYER]},
                                           {builder->cuts[SIDE_ENEMY][k - 1], hp[SIDE_ENEMY]}};
            if (side == SIDE_ENEMY)
                add_script(builder, box, hp);
            else
                add_cast(builder, priority_rule_choose(builder->rule, builder->states[0], hp), box);
            builder->failed |= !budget_spend_or_fall_back(&builder->work->budget, 0);
        }
}

static void follow_node(struct graph_builder *builder, int node) {
    struct control_graph *graph = builder->graph;
    state_read_key(builder->instance, builder->states[0], hash_index_key(&graph->keys, node));
    enum event_type type = turn_next(builder->instance, builder->states[0], builder->idles).type;
    bool is_choice = type == EVENT_CHOICE && graph->breadth != BREADTH_PRIORITY;
    graph->nodes[node] = (struct control_node){graph->option_count,
                                               .choice = is_choice ? graph->choice_count++ : NONE};
    if (is_choice)
        add_choices(builder);
    else if (type == EVENT_CHOICE || type == EVENT_SCRIPT)
        add_boxes(builder, type == EVENT_CHOICE ? SIDE_PLAYER : SIDE_ENEMY);
    else if (type != EVENT_END)
        follow(builder, start_option(builder, NONE, NULL));
}

struct components control_graph_components(const struct control_graph *graph, const bool *keeps,
                                           struct arena *arena) {
    int *first = ARENA_NEW(arena, int, graph->node_count + 1);
    int *heads = ARENA_NEW(arena, int, graph->arc_count);
    for (int node = 0; node <= graph->node_count; node++)
        first[node] = control_first_arc(graph, node);
    for (int arc = 0; arc < graph->arc_count; arc++)
        heads[arc] = !keeps || keeps[arc] ? graph->arcs[arc].head : NONE;
    return components_find(arena, (struct digraph){graph->node_count, first, heads},
                           keeps ? graph->components.nodes : NULL);
}

static struct instant instant_by(const struct control_graph *graph, const struct control_arc *arc,
                                 struct instant after) {
    uint64_t least = SURE;
    if (arc->draw != NONE) {
        const struct draw *draw = &graph->draws.items[arc->draw];
        for (int i = 0; i < draw->count; i++)
            least = draw->chances[i] < least ? draw->chances[i] : least;
        if (draw->target == SIDE_PLAYER && !draw->heals)
            after.most_hurt = wide_add(after.most_hurt, draw->amounts[draw->count - 1]);
    }
    after.least_chance *= (double)both(arc->chance, least) / (double)SURE;
    return after;
}

struct instant control_graph_first_instant(const struct control_graph *graph, struct arena *arena) {
    struct arena_mark mark = arena_mark(arena);
    bool *is_at_once = ARENA_NEW(arena, bool, graph->arc_count);
    for (int i = 0; i < graph->option_count; i++)
        for (int arc = graph->options[i].first_arc; arc < graph->options[i + 1].first_arc; arc++)
            is_at_once[arc] = graph->options[i].time == 0;
    /* These arcs make no cycle, so each node comes after its heads. */
    struct components order = control_graph_components(graph, is_at_once, arena);
    struct instant *instants = ARENA_ZERO(arena, struct instant, graph->node_count);
    for (int i = 0; i < graph->node_count; i++) {
        int node = order.nodes[i];
        struct instant all = {.least_chance = node < graph->frontier ? 1 : 0};
        for (int at = control_first_arc(graph, node); at < control_first_arc(graph, node + 1);
             at++) {
            if (!is_at_once[at])
                continue;
            const struct control_arc *arc = &graph->arcs[at];
            struct instant one = instant_by(graph, arc, instants[arc->head]);
            all.least_chance = fmin(all.least_chance, one.least_chance);
            all.most_hurt = wide_max(all.most_hurt, one.most_hurt);
        }
        instants[node] = all;
    }
    struct instant first = instants[0];
    arena_release(arena, mark);
    return first;
}

/* A node's plane is free again once every component that leads to it is done. */
static void share_planes(struct control_graph *graph, struct arena *arena) {
    const struct components *components = &graph->components;
    struct arena_mark mark = arena_mark(arena);
    int *readers = ARENA_ZERO(arena, int, graph->node_count);
    int *spare = ARENA_NEW(arena, int, graph->node_count);
    int spare_count = 0;
    readers[0] = 1;
    for (int arc = 0; arc < graph->arc_count; arc++)
        readers[graph->arcs[arc].head]++;
    for (int part = 0; part < components->count; part++) {
        for (int i = components->first[part]; i < components->first[part + 1]; i++)
            graph->nodes[components->nodes[i]].plane =
                spare_count > 0 ? spare[--spare_count] : graph->plane_count++;
        for (int i = components->first[part]; i < components->first[part + 1]; i++) {
            int node = components->nodes[i];
            for (int arc = control_first_arc(graph, node); arc < control_first_arc(graph, node + 1);
                 arc++)
                if (--readers[graph->arcs[arc].head] == 0)
                    spare[spare_count++] = graph->nodes[graph->arcs[arc].head].plane;
        }
    }
    arena_release(arena, mark);
}

bool control_graph_build(struct control_graph *graph, const struct priority_rule *rule,
                         enum breadth breadth, int most, struct work *work) {
    const struct instance *instance = rule->instance;
    struct arena *arena = work->scratch;
    *graph =
        (struct control_graph){instance,
                               breadth,
                               .nodes = ARENA_NEW(arena, struct control_node, FIRST_NODES + 1),
                               .options = ARENA_NEW(arena, struct control_option, FIRST_NODES + 1),
                               .arcs = ARENA_NEW(arena, struct control_arc, FIRST_NODES),
                               .ranges = ARENA_NEW(arena, struct hp_range, RANGES_MAX),
                               .range_count = 1};
    graph->ranges[0] = (struct hp_range){0, NO_LIMIT};
    struct graph_builder builder = {graph,
                                    instance,
                                    rule,
                                    work,
                                    FIRST_NODES,
                                    FIRST_NODES,
                                    .key = ARENA_NEW(arena, int64_t, instance->key_width),
                                    .idles = breadth == BREADTH_ALL};
    for (int i = 0; i < DEPTH_MAX; i++)
        builder.states[i] = state_new(arena, instance);
    for (int side = 0; side < SIDE_COUNT; side++)
        builder.cuts[side] = ARENA_NEW(
            arena, wide, 2 * instance->player.count + instance->opposition->enemy.count + 2);
    if (!hash_index_open(&graph->keys, arena, instance->key_width, FIRST_NODES) ||
        !draws_open(&graph->draws, instance, arena))
        return false;
    turn_next(instance, builder.states[0], builder.idles);
    node_of(&builder, builder.states[0]);
    for (; graph->frontier < graph->keys.count && graph->keys.count < most; graph->frontier++) {
        follow_node(&builder, graph->frontier);
        if (builder.failed || !budget_spend_or_fall_back(&work->budget, 0))
            return false;
    }
    graph->node_count = graph->keys.count;
    for (int node = graph->frontier; node <= graph->node_count; node++)
        graph->nodes[node] = (struct control_node){graph->option_count, .choice = NONE};
    graph->options[graph->option_count].first_arc = graph->arc_count;
    graph->components = control_graph_components(graph, NULL, arena);
    share_planes(graph, arena);
    return true;
}

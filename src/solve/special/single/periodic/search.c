/* Against the best cycle's rate and the nodes' potentials, every arc has a reduced cost, or loss,
 * of 0 or more. A plan's damage is its time at that rate, plus the first potential, less its losses
 * and its last potential.
 *
 * The best cycles lie in components: the strongly connected parts of the arcs that lose nothing.
 * One node of each is its anchor, and a breadth-first walk finds a short loop through it.
 *
 * A plan that passes an anchor can repeat the anchor's loop there at no loss, so its length matters
 * only modulo the loop's. Dijkstra's method over (node, length modulo the loop) then finds the best
 * such plan, however long the fight. A plan that passes any node of a component is no better, since
 * a detour to the anchor loses nothing and can be made a whole number of loops long. The plans that
 * are left avoid the components: those nodes are taken out, and the rest is solved in the same way
 * until its rate is too low to matter.
 *
 * Cost: follows the number of states, and not the HP or the time. */
#include "solve/common/components.h"
#include "solve/common/hash_index.h"
#include "solve/common/heap.h"
#include "solve/special/single/evaluate_plan.h"
#include "solve/special/single/methods.h"
#include "solve/special/single/periodic/state_graph.h"

/* Losses are kept in 64 bits, and this value stands for any that is as great. */
#define REDUCED_COST_MAX (INT64_C(1) << 62)

/* A way into a node. */
struct loop_step {
    int from, skill;
};

/* The components and their anchors. All arrays are per node. */
struct critical_cycles {
    bool *in_component;
    int64_t *loop_ticks;     /* 0 if it is no anchor */
    int64_t *approach;       /* the least loss on the way to a component */
    struct loop_step *links; /* they lead backwards round each loop */
};

enum { NODE_WORK = 20, ARC_WORK = 8, LOSSY = -1, UNREACHED = -1 };

struct loop_finder {
    const struct state_graph *graph;
    struct critical_cycles *critical;
    int *heads; /* per arc: where it leads, or LOSSY */
    struct components components;
    int64_t *ticks; /* per node: from its anchor, or UNREACHED */
    int *queue;
};

/* Looks for a loop through `anchor` within its component. */
static void find_loop(struct loop_finder *finder, int anchor) {
    const struct state_graph *graph = finder->graph;
    const int *component_of = finder->components.of;
    int count = 0;
    finder->queue[count++] = anchor;
    for (int at = 0; at < count; at++) {
        int node = finder->queue[at];
        for (int i = graph->first_arc[node]; i < graph->first_arc[node + 1]; i++) {
            const struct arc *arc = &graph->arcs[i];
            if (finder->heads[i] == LOSSY || component_of[arc->to] != component_of[anchor] ||
                finder->ticks[arc->to] != UNREACHED)
                continue;
            finder->ticks[arc->to] = (node == anchor ? 0 : finder->ticks[node]) + arc->ticks;
            finder->critical->links[arc->to] = (struct loop_step){node, arc->skill};
            if (arc->to == anchor) {
                finder->critical->loop_ticks[anchor] = finder->ticks[anchor];
                return;
            }
            finder->queue[count++] = arc->to;
        }
    }
}

/* The anchor is the node by which the search for components came in. */
static void find_loops(struct loop_finder *finder, const struct cycle *cycle, struct arena *arena) {
    const struct state_graph *graph = finder->graph;
    struct critical_cycles *critical = finder->critical;
    for (int node = 0; node < graph->node_count; node++) {
        critical->loop_ticks[node] = 0;
        finder->ticks[node] = UNREACHED;
        for (int i = graph->first_arc[node]; i < graph->first_arc[node + 1]; i++) {
            const struct arc *arc = &graph->arcs[i];
            finder->heads[i] = cycle_reduced_cost(cycle, node, arc) == 0 ? arc->to : LOSSY;
        }
    }
    finder->components = components_find(
        arena, (struct digraph){graph->node_count, graph->first_arc, finder->heads}, NULL);
    const struct components *components = &finder->components;
    for (int i = 0; i < components->count; i++) {
        int anchor = components->nodes[components->first[i + 1] - 1];
        find_loop(finder, anchor);
        for (int at = components->first[i]; at < components->first[i + 1]; at++)
            critical->in_component[components->nodes[at]] = critical->loop_ticks[anchor] > 0;
    }
}

static bool find_approaches(struct critical_cycles *critical, const struct cycle *cycle,
                            struct budget *budget) {
    const struct state_graph *graph = cycle->graph;
    int64_t *approach = critical->approach;
    for (int node = 0; node < graph->node_count; node++)
        approach[node] = critical->in_component[node] ? 0 : REDUCED_COST_MAX;
    for (bool changed = true; changed;) {
        changed = false;
        for (int node = graph->node_count - 1; node >= 0; node--) {
            for (int i = graph->first_arc[node]; i < graph->first_arc[node + 1]; i++) {
                const struct arc *arc = &graph->arcs[i];
                if (approach[arc->to] >= approach[node])
                    continue;
                wide cost = approach[arc->to] + cycle_reduced_cost(cycle, node, arc);
                changed = changed || cost < approach[node];
                approach[node] = (int64_t)wide_min(cost, approach[node]);
            }
        }
        if (!budget_spend(budget, (int64_t)ARC_WORK * graph->first_arc[graph->node_count]))
            return false;
    }
    return true;
}

/* Finds them for a solved cycle, in work->scratch. False if a limit is reached. */
static bool critical_cycles_find(struct critical_cycles *critical, const struct cycle *cycle,
                                 struct work *work) {
    struct arena *scratch = work->scratch;
    int nodes = cycle->graph->node_count;
    *critical = (struct critical_cycles){.in_component = ARENA_TRY(scratch, bool, nodes),
                                         .loop_ticks = ARENA_TRY(scratch, int64_t, nodes),
                                         .approach = ARENA_TRY(scratch, int64_t, nodes),
                                         .links = ARENA_TRY(scratch, struct loop_step, nodes)};
    struct arena_mark mark = arena_mark(scratch);
    int arcs = cycle->graph->first_arc[nodes];
    struct loop_finder finder = {.graph = cycle->graph,
                                 .critical = critical,
                                 .heads = ARENA_TRY(scratch, int, arcs),
                                 .ticks = ARENA_TRY(scratch, int64_t, nodes),
                                 .queue = ARENA_TRY(scratch, int, nodes)};
    bool found = critical->in_component && critical->loop_ticks && critical->approach &&
                 critical->links && finder.heads && finder.ticks && finder.queue &&
                 budget_spend(&work->budget, (int64_t)NODE_WORK * nodes + (int64_t)ARC_WORK * arcs);
    if (found)
        find_loops(&finder, cycle, scratch);
    arena_release(scratch, mark);
    return found && find_approaches(critical, cycle, &work->budget);
}

enum {
    WORK_PER_NODE = 500, /* to build and solve the graph; it sizes the graph for the effort */
    LABEL_WORK = 60,
    UNCACHED_LABEL_WORK = 320,
    CACHED_LABELS = 200000, /* a larger table is slower */
    LABELS_MAX = 3000000,   /* with the largest graph, about what the memory cap holds */
    STEPS_MAX = 50000,      /* in a plan before it is folded */
    FOLD_WORK = 600,
    NONE = -1,
};

/* With this, a rate times any HP or time of a scenario fits 128 bits. */
#define RATE_TERM_MAX (INT64_C(1) << 50)

/* The least loss with which a cast can end at a node, at a tick that is known modulo a loop. */
struct label {
    int64_t tick;
    int node, parent;
    int anchor; /* that it has passed; or one with a loop as long as that of the one it will */
    short skill;
    bool passed;
};

/* The best plan of a walk so far. It is written out only once the walk is over. */
struct periodic_plan {
    const struct label *last; /* NULL if there is none */
    wide repeats, score;
};

struct periodic_search {
    const struct single *single;
    struct work *work;
    struct incumbent *incumbent;
    struct state_graph graph;
    struct cycle cycle;
    struct critical_cycles critical;
    struct label *labels;
    int count, capacity;
    int label_work;
    int *slots;          /* a hash table of twice the capacity: a label + 1, or 0 */
    struct heap pending; /* arcs still to follow: the level, the parent and the arc */
    struct periodic_plan candidate;
    wide slack;    /* the most that a better plan can lose */
    wide unplayed; /* the best score that would need fewer than no repeats */
};

/* The most that a plan with this score can lose. */
static wide slack_of(const struct periodic_search *search, wide score) {
    const struct single *single = search->single;
    wide ticks = single->maximises ? single->horizon : score;
    wide damage = single->maximises ? score : single->hp;
    return wide_add(wide_mul(search->cycle.reward, ticks),
                    search->cycle.potential[0] - wide_mul(search->cycle.ticks, damage));
}

static wide slack_to_beat(const struct periodic_search *search, wide score) {
    return slack_of(search, search->single->maximises ? score + 1 : score - 1);
}

/* The score of a plan that would lose nothing. */
static wide cycle_score(const struct periodic_search *search) {
    wide slack = slack_of(search, 0);
    if (search->single->maximises)
        return wide_div(slack, search->cycle.ticks);
    if (search->cycle.reward == 0)
        return slack < 0 ? NO_LIMIT : 0;
    return wide_div_up(-slack, search->cycle.reward);
}

static void add_reversed(struct arena *arena, struct plan *plan, const struct plan *backwards,
                         wide repeats) {
    struct plan part = {0};
    for (int i = backwards->length - 1; i >= 0; i--)
        plan_add_item(arena, &part, &backwards->items[i], backwards->items[i].count);
    plan_add_group(arena, plan, plan_fold(arena, &part), repeats);
}

/* Offers the casts that lead to the candidate's label, with repeats of its anchor's loop. */
static void offer_candidate(struct periodic_search *search) {
    const struct label *last = search->candidate.last;
    struct arena *scratch = search->work->scratch;
    struct arena_mark mark = arena_mark(scratch);
    const struct single_skill *skills = search->single->skills;
    struct plan opening = {0};
    struct plan loop = {0};
    struct plan ending = {0};
    for (const struct label *at = last;
         at->parent != NONE && opening.length + ending.length <= STEPS_MAX;
         at = &search->labels[at->parent]) {
        bool passed = search->labels[at->parent].passed;
        plan_add_cast(scratch, passed ? &ending : &opening, skills[at->skill].id, 1);
    }
    const struct loop_step *links = search->critical.links;
    for (int at = last->anchor; loop.length == 0 || at != last->anchor; at = links[at].from)
        plan_add_cast(scratch, &loop, skills[links[at].skill].id, 1);
    int steps = opening.length + loop.length + ending.length;
    if (steps <= STEPS_MAX) {
        struct plan plan = {0};
        add_reversed(search->work->keep, &plan, &opening, 1);
        add_reversed(search->work->keep, &plan, &loop, search->candidate.repeats);
        add_reversed(search->work->keep, &plan, &ending, 1);
        evaluate_and_offer(search->single, search->work, search->incumbent, &plan);
    }
    budget_spend(&search->work->budget, (int64_t)FOLD_WORK * steps);
    arena_release(scratch, mark);
}

static wide divide_down(wide a, wide b) {
    return a >= 0 ? wide_div(a, b) : -wide_div_up(-a, b);
}

static bool is_better(const struct periodic_search *search, wide score) {
    const struct periodic_plan *candidate = &search->candidate;
    if (!candidate->last)
        return incumbent_is_improved_by(search->incumbent, score);
    return single_better(search->single, score, candidate->score) != candidate->score;
}

/* Tries the plan that ends at a label which has passed an anchor. */
static void try_ending(struct periodic_search *search, const struct label *label,
                       int64_t reduced_cost) {
    const struct single *single = search->single;
    const struct cycle *cycle = &search->cycle;
    wide in_all = reduced_cost + cycle->potential[label->node];
    if (in_all > search->slack)
        return;
    wide damage =
        wide_div((wide)cycle->reward * label->tick + cycle->potential[0] - in_all, cycle->ticks);
    int64_t loop_ticks = search->critical.loop_ticks[label->anchor];
    wide gain = wide_div((wide)cycle->reward * loop_ticks, cycle->ticks);
    wide repeats = single->maximises ? divide_down(single->horizon - label->tick, loop_ticks)
                                     : -divide_down(damage - single->hp, gain);
    wide score = single->maximises ? damage + repeats * gain : label->tick + repeats * loop_ticks;
    if (repeats < 0) {
        search->unplayed = single_better(single, search->unplayed, score);
    } else if (is_better(search, score)) {
        search->candidate = (struct periodic_plan){label, repeats, score};
        search->slack = slack_to_beat(search, score);
    }
}

/* The free slot for a label. NULL if one is there that is alike, or better for having passed. One
 * that has passed may have lost more, unless the node's approach is 0 and so levels are losses.
 *
 * It probes as a hash_index does, but reads each key off its label: a copy of LABELS_MAX keys would
 * not fit the memory cap. */
static int *slot_for(const struct periodic_search *search, const struct label *label) {
    const int64_t *loops = search->critical.loop_ticks;
    int64_t loop_ticks = loops[label->anchor];
    bool comparable = search->critical.approach[label->node] == 0;
    int64_t key[] = {label->node, loop_ticks, label->tick % loop_ticks};
    size_t slot_count = 2 * (size_t)search->capacity;
    size_t slot = hash_first_slot(key, (int)(sizeof key / sizeof *key), slot_count);
    for (; search->slots[slot] != 0; slot = hash_next_slot(slot, slot_count)) {
        const struct label *other = &search->labels[search->slots[slot] - 1];
        if (other->node == label->node && loops[other->anchor] == loop_ticks &&
            (other->passed == label->passed || (other->passed && comparable)) &&
            (other->tick - label->tick) % loop_ticks == 0)
            return NULL;
    }
    return &search->slots[slot];
}

static void add_label(struct periodic_search *search, struct label label) {
    const int64_t *loops = search->critical.loop_ticks;
    if (!label.passed && loops[label.node] == loops[label.anchor]) {
        label.anchor = label.node;
        label.passed = true;
    }
    int *slot = slot_for(search, &label);
    if (slot) {
        search->labels[search->count++] = label;
        *slot = search->count;
    }
    budget_spend(&search->work->budget, search->label_work);
}

static void follow_arc(struct periodic_search *search, int parent, const struct arc *arc) {
    const struct label *from = &search->labels[parent];
    add_label(search, (struct label){from->tick + arc->ticks, arc->to, parent, from->anchor,
                                     (short)arc->skill, from->passed});
}

/* What a plan must still lose at least. */
static int64_t cost_ahead(const struct periodic_search *search, int node, bool passed) {
    return passed ? 0 : search->critical.approach[node];
}

/* Goes on from a label whose plans lose at least `level` in all. Arcs that keep to that level are
 * followed at once. */
static void expand(struct periodic_search *search, int index, int64_t level) {
    const struct state_graph *graph = &search->graph;
    const struct label *label = &search->labels[index];
    int64_t reduced_cost = level - cost_ahead(search, label->node, label->passed);
    if (label->passed)
        try_ending(search, label, reduced_cost);
    for (int i = graph->first_arc[label->node]; i < graph->first_arc[label->node + 1]; i++) {
        const struct arc *arc = &graph->arcs[i];
        wide total = reduced_cost + cycle_reduced_cost(&search->cycle, label->node, arc) +
                     cost_ahead(search, arc->to, label->passed);
        assert(total >= level); /* Dijkstra's method needs it */
        if (total == level) {
            follow_arc(search, index, arc);
        } else if (total <= search->slack) {
            heap_push(&search->pending,
                      (struct heap_entry){(int64_t)wide_min(total, REDUCED_COST_MAX), index, i});
            budget_spend(&search->work->budget, search->label_work);
        }
    }
}

static bool has_room(const struct periodic_search *search) {
    return search->count + SPACE_SKILLS_MAX <= search->capacity &&
           search->pending.count <= search->capacity / 2 && budget_spend(&search->work->budget, 1);
}

/* Finds the best plan that passes an anchor. False at a limit. */
static bool shortest_paths(struct periodic_search *search) {
    search->count = search->pending.count = 0;
    memset(search->slots, 0, 2 * (size_t)search->capacity * sizeof *search->slots);
    budget_spend(&search->work->budget, search->capacity);
    const struct incumbent *incumbent = search->incumbent;
    struct periodic_plan *candidate = &search->candidate;
    candidate->last = NULL;
    search->slack = incumbent->has_plan ? slack_to_beat(search, incumbent->score) : NO_LIMIT;
    for (int node = 0; node < search->graph.node_count && has_room(search); node++)
        if (search->critical.loop_ticks[node] > 0)
            add_label(search, (struct label){.parent = NONE, .anchor = node});
    int64_t level = search->critical.approach[0];
    for (int next = 0;
         level <= search->slack && !(candidate->last && candidate->score == incumbent->bound);) {
        if (level == REDUCED_COST_MAX || !has_room(search))
            return false;
        if (next < search->count) {
            expand(search, next++, level);
        } else if (search->pending.count > 0) {
            struct heap_entry arrival = heap_pop(&search->pending);
            level = arrival.key;
            follow_arc(search, (int)arrival.tie, &search->graph.arcs[arrival.item]);
        } else {
            break;
        }
    }
    return true;
}

/* Settles the plans that pass an anchor. False at a limit. */
static bool settle_components(struct periodic_search *search) {
    if (!critical_cycles_find(&search->critical, &search->cycle, search->work))
        return false;
    bool finished = shortest_paths(search);
    if (!search->candidate.last)
        return finished;
    offer_candidate(search);
    return finished && !incumbent_is_improved_by(search->incumbent, search->candidate.score);
}

static bool solve_cycle(struct periodic_search *search) {
    struct cycle *cycle = &search->cycle;
    return cycle_solve(cycle, &search->work->budget) && cycle->reward <= RATE_TERM_MAX &&
           cycle->ticks <= RATE_TERM_MAX;
}

/* Settles the plans through each rate's components in turn, from the best rate down. */
static void peel(struct periodic_search *search) {
    const struct single *single = search->single;
    struct incumbent *incumbent = search->incumbent;
    for (bool going = true; going;) {
        wide open = single_better(single, cycle_score(search), search->unplayed);
        incumbent_tighten(
            incumbent, incumbent->has_plan ? single_better(single, open, incumbent->score) : open);
        if (incumbent_is_optimal(incumbent) || search->cycle.reward == 0 ||
            open != cycle_score(search))
            return;
        struct arena_mark mark = arena_mark(search->work->scratch);
        going = settle_components(search) && !incumbent_is_optimal(incumbent);
        if (going) {
            graph_close(&search->graph, search->critical.in_component);
            cycle_restart(&search->cycle);
            going = solve_cycle(search);
        }
        arena_release(search->work->scratch, mark);
    }
}

static bool take_room(struct periodic_search *search, int64_t effort) {
    struct arena *scratch = search->work->scratch;
    search->capacity =
        (int)wide_min((effort / LABEL_WORK + SPACE_SKILLS_MAX) / 2 + SPACE_SKILLS_MAX, LABELS_MAX);
    search->label_work = search->capacity > CACHED_LABELS ? UNCACHED_LABEL_WORK : LABEL_WORK;
    search->labels = ARENA_TRY(scratch, struct label, search->capacity);
    search->slots = ARENA_TRY(scratch, int, 2 * (size_t)search->capacity);
    search->pending.entries =
        ARENA_TRY(scratch, struct heap_entry, search->capacity / 2 + SPACE_SKILLS_MAX);
    return search->labels && search->slots && search->pending.entries;
}

bool periodic_search(const struct single *single, struct work *work, struct incumbent *incumbent,
                     int64_t effort) {
    struct state_space space;
    int64_t damage[SPACE_SKILLS_MAX];
    if (!space_open(&space, single, single_ticks_open(single, incumbent)))
        return false;
    for (int i = 0; i < space.count; i++) {
        damage[i] = space.skills[i].damage;
        if (damage[i] > CYCLE_REWARD_MAX)
            return false;
    }
    struct arena_mark mark = arena_mark(work->scratch);
    struct periodic_search search = {.single = single,
                                     .work = work,
                                     .incumbent = incumbent,
                                     .unplayed = single->maximises ? 0 : NO_LIMIT};
    int nodes_max = (int)wide_min(effort / WORK_PER_NODE + 2, GRAPH_NODES_MAX);
    bool solved = graph_build(&search.graph, &space, work, nodes_max, 1) &&
                  cycle_open(&search.cycle, &search.graph, damage, work) && solve_cycle(&search);
    if (solved && take_room(&search, effort))
        peel(&search);
    arena_release(work->scratch, mark);
    return solved;
}

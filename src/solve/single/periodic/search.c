/* Against the best cycle's rate and the nodes' leads, every arc has a loss of 0 or more. A plan's
 * damage is that rate's, plus the first lead, less its losses and its last lead.
 *
 * A plan that passes an anchor can repeat the anchor's loop there at no loss, so its length matters
 * only modulo the loop's. Dijkstra's method over (node, length modulo the loop) then finds the best
 * such plan, however long the fight. A plan that passes any node of a family is no better, since a
 * detour to the anchor loses nothing and can be made a whole number of loops long. The plans that
 * are left avoid the families: those nodes are taken out, and the rest is solved in the same way
 * until its rate is too low to matter.
 *
 * Cost: follows the number of stances, and not the HP or the time. */
#include "solve/single/periodic/search.h"

#include "solve/common/heap.h"
#include "solve/single/evaluate_plan.h"
#include "solve/single/periodic/critical_cycles.h"

enum {
    WORK_PER_NODE = 500,
    LABEL_WORK = 60,
    UNCACHED_LABEL_WORK = 320,
    CACHED_LABELS = 200000, /* a larger table is slower */
    LABELS_MAX = 3000000,
    STEPS_MAX = 50000, /* in a plan before it is folded */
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
    short move;
    bool passed;
};

/* The best plan of a walk so far. It is written out only once the walk is over. */
struct find {
    const struct label *last; /* NULL if there is none */
    wide repeats, score;
};

struct walk {
    const struct duel *duel;
    struct work *work;
    struct best *best;
    struct graph graph;
    struct cycle cycle;
    struct anchors anchors;
    struct label *labels;
    int count, capacity;
    int label_work;
    int *slots;           /* a hash table of twice the capacity: a label + 1, or 0 */
    struct heap arrivals; /* the level, the parent and the arc */
    struct find find;
    wide slack;    /* the most that a better plan can lose */
    wide unplayed; /* the best score that would need fewer than no repeats */
};

/* The most that a plan with this score can lose. */
static wide slack_of(const struct walk *walk, wide score) {
    const struct duel *duel = walk->duel;
    wide ticks = duel->burst ? duel->horizon : score;
    wide damage = duel->burst ? score : duel->hp;
    return wide_add(wide_mul(walk->cycle.reward, ticks),
                    walk->cycle.lead[0] - wide_mul(walk->cycle.ticks, damage));
}

static wide slack_to_beat(const struct walk *walk, wide score) {
    return slack_of(walk, walk->duel->burst ? score + 1 : score - 1);
}

/* The score of a plan that would lose nothing. */
static wide lossless_score(const struct walk *walk) {
    wide slack = slack_of(walk, 0);
    if (walk->duel->burst)
        return wide_div(slack, walk->cycle.ticks);
    if (walk->cycle.reward == 0)
        return slack < 0 ? NO_LIMIT : 0;
    return wide_div_up(-slack, walk->cycle.reward);
}

static void add_reversed(struct arena *arena, struct plan *plan, const struct plan *backwards,
                         wide repeats) {
    struct plan part = {0};
    for (int i = backwards->length - 1; i >= 0; i--)
        plan_add_item(arena, &part, &backwards->items[i], backwards->items[i].count);
    plan_add_group(arena, plan, plan_fold(arena, &part), repeats);
}

/* Offers the casts that lead to the find's label, with repeats of its anchor's loop. */
static void offer_find(struct walk *walk) {
    const struct label *last = walk->find.last;
    struct arena *scratch = walk->work->scratch;
    struct arena_mark mark = arena_mark(scratch);
    const struct move *moves = walk->duel->moves;
    struct plan opening = {0};
    struct plan loop = {0};
    struct plan ending = {0};
    for (const struct label *at = last;
         at->parent != NONE && opening.length + ending.length <= STEPS_MAX;
         at = &walk->labels[at->parent]) {
        bool passed = walk->labels[at->parent].passed;
        plan_add_cast(scratch, passed ? &ending : &opening, moves[at->move].skill, 1);
    }
    const struct link *links = walk->anchors.links;
    for (int at = last->anchor; loop.length == 0 || at != last->anchor; at = links[at].from)
        plan_add_cast(scratch, &loop, moves[links[at].move].skill, 1);
    int steps = opening.length + loop.length + ending.length;
    if (steps <= STEPS_MAX) {
        struct plan plan = {0};
        add_reversed(walk->work->keep, &plan, &opening, 1);
        add_reversed(walk->work->keep, &plan, &loop, walk->find.repeats);
        add_reversed(walk->work->keep, &plan, &ending, 1);
        measure_offer(walk->duel, walk->work, walk->best, &plan);
    }
    budget_spend(&walk->work->budget, (int64_t)FOLD_WORK * steps);
    arena_release(scratch, mark);
}

static wide divide_down(wide a, wide b) {
    return a >= 0 ? wide_div(a, b) : -wide_div_up(-a, b);
}

static bool is_better(const struct walk *walk, wide score) {
    const struct find *find = &walk->find;
    if (!find->last)
        return duel_improves(walk->duel, walk->best, score);
    return duel_better(walk->duel, score, find->score) != find->score;
}

/* Tries the plan that ends at a label which has passed an anchor. */
static void try_ending(struct walk *walk, const struct label *label, int64_t loss) {
    const struct duel *duel = walk->duel;
    const struct cycle *cycle = &walk->cycle;
    wide lost = loss + cycle->lead[label->node];
    if (lost > walk->slack)
        return;
    wide damage = wide_div((wide)cycle->reward * label->tick + cycle->lead[0] - lost, cycle->ticks);
    int64_t loop_ticks = walk->anchors.loop_ticks[label->anchor];
    wide gain = wide_div((wide)cycle->reward * loop_ticks, cycle->ticks);
    wide repeats = duel->burst ? divide_down(duel->horizon - label->tick, loop_ticks)
                               : -divide_down(damage - duel->hp, gain);
    wide score = duel->burst ? damage + repeats * gain : label->tick + repeats * loop_ticks;
    if (repeats < 0) {
        walk->unplayed = duel_better(duel, walk->unplayed, score);
    } else if (is_better(walk, score)) {
        walk->find = (struct find){label, repeats, score};
        walk->slack = slack_to_beat(walk, score);
    }
}

/* The free slot for a label. NULL if one is there that is alike, or better for having passed. One
 * that has passed may have lost more, unless the node's approach is 0 and so levels are losses. */
static int *slot_for(const struct walk *walk, const struct label *label) {
    const int64_t *loops = walk->anchors.loop_ticks;
    int64_t loop_ticks = loops[label->anchor];
    bool comparable = walk->anchors.approach[label->node] == 0;
    uint64_t key =
        (uint64_t)label->node * UINT64_C(0xbf58476d1ce4e5b9) + ((uint64_t)loop_ticks << 20);
    key = (key + (uint64_t)(label->tick % loop_ticks)) * UINT64_C(0x9e3779b97f4a7c15);
    size_t slot_count = 2 * (size_t)walk->capacity;
    size_t slot = (key >> 32) * slot_count >> 32;
    for (; walk->slots[slot] != 0; slot = slot + 1 < slot_count ? slot + 1 : 0) {
        const struct label *other = &walk->labels[walk->slots[slot] - 1];
        if (other->node == label->node && loops[other->anchor] == loop_ticks &&
            (other->passed == label->passed || (other->passed && comparable)) &&
            (other->tick - label->tick) % loop_ticks == 0)
            return NULL;
    }
    return &walk->slots[slot];
}

static void add_label(struct walk *walk, struct label label) {
    const int64_t *loops = walk->anchors.loop_ticks;
    if (!label.passed && loops[label.node] == loops[label.anchor]) {
        label.anchor = label.node;
        label.passed = true;
    }
    int *slot = slot_for(walk, &label);
    if (slot) {
        walk->labels[walk->count++] = label;
        *slot = walk->count;
    }
    budget_spend(&walk->work->budget, walk->label_work);
}

static void follow_arc(struct walk *walk, int parent, const struct arc *arc) {
    const struct label *from = &walk->labels[parent];
    add_label(walk, (struct label){from->tick + arc->ticks, arc->to, parent, from->anchor,
                                   (short)arc->move, from->passed});
}

/* What a plan must still lose at least. */
static int64_t loss_ahead(const struct walk *walk, int node, bool passed) {
    return passed ? 0 : walk->anchors.approach[node];
}

/* Goes on from a label whose plans lose at least `level` in all. Arcs that keep to that level are
 * followed at once. */
static void expand(struct walk *walk, int index, int64_t level) {
    const struct graph *graph = &walk->graph;
    const struct label *label = &walk->labels[index];
    int64_t loss = level - loss_ahead(walk, label->node, label->passed);
    if (label->passed)
        try_ending(walk, label, loss);
    for (int i = graph->first_arc[label->node]; i < graph->first_arc[label->node + 1]; i++) {
        const struct arc *arc = &graph->arcs[i];
        wide total = loss + cycle_loss(&walk->cycle, label->node, arc) +
                     loss_ahead(walk, arc->to, label->passed);
        if (total == level) {
            follow_arc(walk, index, arc);
        } else if (total <= walk->slack) {
            heap_push(&walk->arrivals,
                      (struct heap_entry){(int64_t)wide_min(total, LOSS_MAX), index, i});
            budget_spend(&walk->work->budget, walk->label_work);
        }
    }
}

static bool has_room(const struct walk *walk) {
    return walk->count + KIT_MOVES_MAX <= walk->capacity &&
           walk->arrivals.count <= walk->capacity / 2 && budget_spend(&walk->work->budget, 1);
}

/* Finds the best plan that passes an anchor. False at a limit. */
static bool walk_past_anchors(struct walk *walk) {
    walk->count = walk->arrivals.count = 0;
    memset(walk->slots, 0, 2 * (size_t)walk->capacity * sizeof *walk->slots);
    budget_spend(&walk->work->budget, walk->capacity);
    const struct best *best = walk->best;
    struct find *find = &walk->find;
    find->last = NULL;
    walk->slack = best->has_plan ? slack_to_beat(walk, best->score) : NO_LIMIT;
    for (int node = 0; node < walk->graph.node_count && has_room(walk); node++)
        if (walk->anchors.loop_ticks[node] > 0)
            add_label(walk, (struct label){.parent = NONE, .anchor = node});
    int64_t level = walk->anchors.approach[0];
    for (int next = 0; level <= walk->slack && !(find->last && find->score == best->bound);) {
        if (level == LOSS_MAX || !has_room(walk))
            return false;
        if (next < walk->count) {
            expand(walk, next++, level);
        } else if (walk->arrivals.count > 0) {
            struct heap_entry arrival = heap_pop(&walk->arrivals);
            level = arrival.key;
            follow_arc(walk, (int)arrival.tie, &walk->graph.arcs[arrival.item]);
        } else {
            break;
        }
    }
    return true;
}

/* Settles the plans that pass an anchor. False at a limit. */
static bool settle_families(struct walk *walk) {
    if (!anchors_find(&walk->anchors, &walk->cycle, walk->work))
        return false;
    bool finished = walk_past_anchors(walk);
    if (!walk->find.last)
        return finished;
    offer_find(walk);
    return finished && !duel_improves(walk->duel, walk->best, walk->find.score);
}

static bool solve_cycle(struct walk *walk) {
    struct cycle *cycle = &walk->cycle;
    return cycle_solve(cycle, &walk->work->budget) && cycle->reward <= RATE_TERM_MAX &&
           cycle->ticks <= RATE_TERM_MAX;
}

/* Settles the plans through each rate's families in turn, from the best rate down. */
static void peel(struct walk *walk) {
    const struct duel *duel = walk->duel;
    struct best *best = walk->best;
    for (bool going = true; going;) {
        wide open = duel_better(duel, lossless_score(walk), walk->unplayed);
        duel_bound(duel, best, best->has_plan ? duel_better(duel, open, best->score) : open);
        if (best_is_proven(best) || walk->cycle.reward == 0 || open != lossless_score(walk))
            return;
        struct arena_mark mark = arena_mark(walk->work->scratch);
        going = settle_families(walk) && !best_is_proven(best);
        if (going) {
            graph_close(&walk->graph, walk->anchors.in_family);
            cycle_restart(&walk->cycle);
            going = solve_cycle(walk);
        }
        arena_release(walk->work->scratch, mark);
    }
}

static bool take_room(struct walk *walk, int64_t effort) {
    struct arena *scratch = walk->work->scratch;
    walk->capacity =
        (int)wide_min((effort / LABEL_WORK + KIT_MOVES_MAX) / 2 + KIT_MOVES_MAX, LABELS_MAX);
    walk->label_work = walk->capacity > CACHED_LABELS ? UNCACHED_LABEL_WORK : LABEL_WORK;
    walk->labels = ARENA_TRY(scratch, struct label, walk->capacity);
    walk->slots = ARENA_TRY(scratch, int, 2 * (size_t)walk->capacity);
    walk->arrivals.entries =
        ARENA_TRY(scratch, struct heap_entry, walk->capacity / 2 + KIT_MOVES_MAX);
    return walk->labels && walk->slots && walk->arrivals.entries;
}

bool period_search(const struct duel *duel, struct work *work, struct best *best, int64_t effort) {
    struct kit kit;
    int64_t damage[KIT_MOVES_MAX];
    if (!kit_open(&kit, duel, duel_ticks_open(duel, best)))
        return false;
    for (int i = 0; i < kit.count; i++) {
        damage[i] = kit.moves[i].damage;
        if (damage[i] > CYCLE_REWARD_MAX)
            return false;
    }
    struct arena_mark mark = arena_mark(work->scratch);
    struct walk walk = {
        .duel = duel, .work = work, .best = best, .unplayed = duel->burst ? 0 : NO_LIMIT};
    int nodes_max = (int)wide_min(effort / WORK_PER_NODE + 2, GRAPH_NODES_MAX);
    bool solved = graph_build(&walk.graph, &kit, work, nodes_max, 1) &&
                  cycle_open(&walk.cycle, &walk.graph, damage, work) && solve_cycle(&walk);
    if (solved && take_room(&walk, effort))
        peel(&walk);
    arena_release(work->scratch, mark);
    return solved;
}

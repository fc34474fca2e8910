#include "solve/duel/hp_axis.h"

#include <math.h>
#include <stdlib.h>

/* The limits of a list of values, and of the steps that are tried to find it. */
enum { LISTED_MAX = 1 << 17, STEPS_MAX = 2000000, WORK_PER_STEP = 12, DRAWS_PER_STEP = 64 };

static bool is_change(const struct draw *draw, enum side side, bool heals) {
    return draw->target == side && draw->heals == heals;
}

/* The most heals of the side in one fight, or LISTED_MAX. */
static int most_heals(const struct control_graph *graph, enum side side, struct arena *arena) {
    const struct components *components = &graph->components;
    int *heals = ARENA_ZERO(arena, int, components->count);
    for (int i = 0; i < graph->node_count; i++) {
        int node = components->nodes[i];
        int part = components->of[node];
        for (int at = control_first_arc(graph, node); at < control_first_arc(graph, node + 1);
             at++) {
            const struct control_arc *arc = &graph->arcs[at];
            bool is_heal =
                arc->draw != NONE && is_change(&graph->draws.items[arc->draw], side, true);
            if (is_heal && components->of[arc->head] == part)
                return LISTED_MAX;
            heals[part] = (int)wide_max(heals[part], heals[components->of[arc->head]] + is_heal);
        }
    }
    return heals[components->of[0]];
}

struct lister {
    const struct control_graph *graph;
    enum side side;
    wide hp;
    struct hash_index found;
    int64_t steps;
};

static wide value_at(const struct hash_index *found, int number) {
    wide value;
    memcpy(&value, hash_index_key(found, number), sizeof value);
    return value;
}

static bool add_value(struct lister *lister, wide value) {
    int64_t key[2];
    memcpy(key, &value, sizeof key);
    return ++lister->steps < STEPS_MAX &&
           (value <= 0 || hash_index_add(&lister->found, key) != HASH_INDEX_NONE);
}

static bool add_changes(struct lister *lister, int number, bool heals) {
    wide value = value_at(&lister->found, number);
    const struct draws *draws = &lister->graph->draws;
    lister->steps += draws->index.count / DRAWS_PER_STEP;
    for (const struct draw *draw = draws->items; draw < draws->items + draws->index.count; draw++)
        for (int i = 0; i < draw->count && is_change(draw, lister->side, heals); i++)
            if (!add_value(lister, heals ? wide_min(value + draw->amounts[i], lister->hp)
                                         : value - draw->amounts[i]))
                return false;
    return true;
}

static int by_value(const void *a, const void *b) {
    wide first = *(const wide *)a;
    wide second = *(const wide *)b;
    return (first > second) - (first < second);
}

/* The values after any hits, then after one heal more and any hits, and so on. */
static bool find_values(struct lister *lister, int heals) {
    add_value(lister, lister->hp);
    for (int first = 0; first < lister->found.count; heals--) {
        for (int i = first; i < lister->found.count; i++)
            if (!add_changes(lister, i, false))
                return false;
        for (int end = lister->found.count; first < end; first++)
            if (heals > 0 && !add_changes(lister, first, true))
                return false;
    }
    return true;
}

static void list_values(struct hp_axis *axis, const struct control_graph *graph, enum side side,
                        int most, struct work *work) {
    struct lister lister = {graph, side, .hp = axis->hp};
    struct arena_mark mark = arena_mark(work->scratch);
    int heals = most_heals(graph, side, work->scratch);
    bool is_listed = false;
    /* A short list should not pay for the room of a long one. */
    for (int room = 0; !is_listed && room < most && lister.steps < STEPS_MAX;) {
        room = (int)wide_min(most, 16 * room + 512);
        arena_release(work->scratch, mark);
        if (!hash_index_open(&lister.found, work->scratch, 2, room))
            break;
        is_listed = find_values(&lister, heals);
    }
    budget_spend(&work->budget, WORK_PER_STEP * lister.steps);
    if (!is_listed) {
        arena_release(work->scratch, mark);
        return;
    }
    qsort(lister.found.keys, (size_t)lister.found.count, sizeof(wide), by_value);
    axis->values = (const void *)lister.found.keys;
    axis->count = lister.found.count;
    axis->is_coarse = false;
}

static struct hp_axis in_steps(struct hp_axis axis, int most) {
    wide steps = wide_div_up(axis.hp, axis.unit);
    wide merged = wide_div_up(steps, most);
    axis.values = NULL;
    axis.unit *= merged;
    axis.count = (int)wide_div_up(steps, merged);
    axis.is_coarse |= merged > 1;
    return axis;
}

struct hp_axis hp_axis_exact(const struct control_graph *graph, enum side side, struct work *work) {
    struct hp_axis axis = {.hp = graph->instance->opposition->hp[side], .hits = 1, .most_hits = 1};
    double sum = 0;
    int hurts = 0;
    for (int i = 0; i < graph->draws.index.count; i++) {
        const struct draw *draw = &graph->draws.items[i];
        for (int k = 0; k < draw->count && draw->target == side; k++)
            if (draw->amounts[k] < axis.hp)
                axis.unit = wide_gcd(draw->amounts[k], axis.unit);
        if (draw->count > 0 && is_change(draw, side, false)) {
            double share = wide_to_double(draw->amounts[draw->count / 2]) / wide_to_double(axis.hp);
            axis.most_hits = fmax(axis.most_hits, 1 / share);
            sum += share;
            hurts++;
        }
    }
    if (hurts == 0 || axis.unit == 0)
        axis.unit = axis.hp;
    else
        axis.hits = hurts / sum;
    struct hp_axis steps = in_steps(axis, AXIS_CELLS_MAX);
    if (!steps.is_coarse)
        axis = steps;
    /* The player's cells are read in runs, which a list breaks up. */
    int worth_listing = side == SIDE_PLAYER ? steps.count / 2 : steps.count - steps.count / 8 - 1;
    list_values(&axis, graph, side, (int)wide_min(worth_listing, LISTED_MAX), work);
    return axis.values ? axis : steps;
}

struct hp_axis hp_axis_within(struct hp_axis exact, int count) {
    return exact.count <= count ? exact : in_steps(exact, count);
}

int hp_axis_cell(const struct hp_axis *axis, wide hp) {
    if (!axis->values)
        return hp >= axis->hp ? axis->count - 1 : (int)wide_div_up(hp, axis->unit) - 1;
    int low = 0;
    for (int high = axis->count; low < high;) {
        int middle = (low + high) / 2;
        if (axis->values[middle] <= hp)
            low = middle + 1;
        else
            high = middle;
    }
    return low - 1;
}

/* How many cells lie at or below `hp`. A coarse cell does if its bottom plus `halves` half-cells
 * does. */
static int cells_up_to(const struct hp_axis *axis, wide hp, int halves) {
    if (hp >= axis->hp || hp <= 0 || axis->values)
        return hp_axis_cell(axis, hp) + 1;
    if (!axis->is_coarse)
        return (int)wide_max(0, axis->count - wide_div_up(axis->hp - hp, axis->unit));
    wide bottom = hp - wide_max(1, axis->unit / 2 * halves + (halves == 2 ? axis->unit % 2 : 0));
    return bottom < 0 ? 0 : (int)(bottom / axis->unit) + 1;
}

struct cell_range hp_axis_cells(const struct hp_axis *axis, struct hp_range range, enum fit fit) {
    int halves = fit == FIT_TOUCHES ? 0 : fit == FIT_MIDDLE ? 1 : 2;
    return (struct cell_range){cells_up_to(axis, range.low, 2 - halves),
                               cells_up_to(axis, range.high, halves)};
}

/* The graph's strongly connected components are solved last to first. Within one, rows go up by
 * the enemy's HP, and each block is swept until it settles. Chances and products are rounded
 * down, and each option knows the most that this can lose.
 *
 * From above: values start at VALUE_ONE and only fall (Gauss-Seidel), with that loss added back.
 * A cell records the choice that last lowered it, so its value is always at least what its
 * choice costs. Time costs a little even in a duel. That breaks ties toward a short fight, and
 * rules out a policy that stalls.
 *
 * From below: values that no backup lowers are lower bounds. The guess is the upper values less
 * a margin, and is swept until none falls (optimistic value iteration; Hartmanns and Kaminski,
 * 2020). Where both sides can stall, a mean is held to at least the least of its values, so that
 * rounding cannot drain it. Only each row's greatest gap is kept.
 *
 * In a race, the cells from which the fight may never end are doomed. They are found by
 * reachability alone, and so is a race that cannot be won. */
#include "solve/duel/value_iteration.h"

#include "solve/common/arithmetic.h"
#include "solve/common/kernels.h"

#include <math.h>

/* Sweeps of a lower bound: those that may raise values, and how often their progress is judged. */
enum { FREE_SWEEPS = 4, SWEEPS_PER_REVIEW = 16, HURRIED_SWEEPS = 20 };
enum { WORK_PER_OPTION = 40, WORK_PER_BLOCK = 40 };

/* What an option adds to its mean: for an upper bound, and for a lower one. */
struct option_costs {
    uint64_t most, least;
};

struct iteration {
    const struct cell_grid *layout;
    const struct control_graph *graph;
    const struct pass *pass;
    struct work *work;
    struct planes planes;
    struct option_costs *costs;
    bool *has_doom; /* per node */
    bool has_any_doom;
    uint64_t *kept; /* per row of a block: each option's exits, then its values */
    uint64_t *sum, *next, *least, *most; /* rows to work in */
    uint64_t margin, slope;              /* of the guess at the lower values; see find_lower */
    uint64_t settled;                    /* a block whose sweep lowers nothing by more is done */
    struct pass_result result;
    /* The block. */
    const int *nodes, *end;
    int first_row, end_row;
    int64_t sweeps; /* that its upper values took */
};

#define EACH_ROW(it, node, row)                                                                    \
    for (int(row) = (it)->first_row; (row) < (it)->end_row; (row)++)                               \
        for (const int *(node) = (it)->nodes; (node) < (it)->end; (node)++)

static inline uint64_t lesser(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static inline uint64_t greater(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

static inline uint64_t minus(uint64_t a, uint64_t b) {
    return a > b ? a - b : 0;
}

static bool spend(struct iteration *it) {
    it->result.is_done &= budget_spend_or_fall_back(&it->work->budget, it->planes.work);
    it->planes.work = 0;
    return it->result.is_done;
}

static bool is_out_of_sweeps(const struct iteration *it, int64_t sweeps) {
    return sweeps >=
           (it->work->budget.spent < it->pass->hurry_at ? it->pass->sweeps : HURRIED_SWEEPS);
}

static inline int end_of_options(const struct iteration *it, int node) {
    return it->graph->nodes[node + 1].first_option;
}

/* The node's first option from `option` on that can be used in the row. */
static inline int usable_from(const struct iteration *it, int node, int row, int option) {
    while (option < end_of_options(it, node) &&
           (row < it->layout->options[option].cells[SIDE_ENEMY].from ||
            row >= it->layout->options[option].cells[SIDE_ENEMY].to))
        option++;
    return option;
}

#define EACH_OPTION(it, node, row, option)                                                         \
    for (int(option) = usable_from(it, node, row, (it)->graph->nodes[node].first_option);          \
         (option) < end_of_options(it, node); (option) = usable_from(it, node, row, (option) + 1))

#define EACH_ARC(it, option, arc)                                                                  \
    for (int(arc) = (it)->graph->options[option].first_arc;                                        \
         (arc) < (it)->graph->options[(option) + 1].first_arc; (arc)++)

static uint8_t *choices_of(const struct iteration *it, int node, int row) {
    int choice = it->graph->nodes[node].choice;
    if (choice == NONE || !it->pass->choices)
        return NULL;
    return it->pass->choices +
           ((size_t)choice * (size_t)it->layout->rows + (size_t)row) * (size_t)it->layout->width;
}

static uint8_t choice_of(const struct iteration *it, int option) {
    int skill = it->graph->options[option].skill;
    return skill == NONE ? CHOICE_PASSES : (uint8_t)skill;
}

/* ---- One option ---- */

static void find_extremes(struct iteration *it, int option, int row) {
    fill_with(it->least, it->layout->width, VALUE_DOOMED);
    fill_with(it->most, it->layout->width, 0);
    EACH_ARC(it, option, arc) {
        planes_widen(&it->planes, &it->graph->arcs[arc], row, it->least, it->most);
    }
}

static const uint64_t *with_doom(struct iteration *it, int option, int row, const uint64_t *means) {
    bool is_near = false;
    EACH_ARC(it, option, arc) {
        is_near |= it->has_doom[it->graph->arcs[arc].head];
    }
    if (!is_near)
        return means;
    memmove(it->sum, means, (size_t)it->layout->width * sizeof *means);
    find_extremes(it, option, row);
    for (int i = 0; i < it->layout->width; i++)
        if (it->most[i] == VALUE_DOOMED)
            it->sum[i] = VALUE_DOOMED;
    return it->sum;
}

static inline const uint64_t *add_arcs(struct iteration *it, int option, int row, bool inner,
                                       struct row_sum sum) {
    EACH_ARC(it, option, arc) {
        if (it->layout->is_inner[arc] == inner)
            planes_add_arc(&it->planes, &it->graph->arcs[arc], row, &sum);
    }
    return sum.base;
}

/* The mean value after an option, rounded down. `exits` is their share, or NULL to work it out. */
static inline const uint64_t *mean_after(struct iteration *it, int option, int row,
                                         const uint64_t *exits) {
    const uint64_t *means = add_arcs(it, option, row, exits != NULL,
                                     (struct row_sum){it->sum, exits ? exits : it->planes.zeros});
    it->planes.work += it->layout->width + WORK_PER_OPTION;
    return it->has_any_doom ? with_doom(it, option, row, means) : means;
}

/* The most by which the share of its exits is too high. */
static uint64_t exit_error(const struct iteration *it, int option, int row, uint64_t *greatest) {
    uint64_t error = 0;
    EACH_ARC(it, option, at) {
        if (it->layout->is_inner[at])
            continue;
        const struct control_arc *arc = &it->graph->arcs[at];
        uint64_t of_arc = planes_arc_error(&it->planes, arc, row);
        uint64_t share =
            arc->draw == NONE ? SURE : SURE - it->graph->draws.items[arc->draw].nothing;
        error += both(arc->chance, both(share, of_arc)) + 1;
        *greatest = greater(*greatest, of_arc);
    }
    return it->layout->options[option].has_exit ? error + it->layout->options[option].slop : 0;
}

/* ---- From above ---- */

static void start_row(struct iteration *it, int node, int row) {
    uint64_t *values = planes_row(&it->planes, node, row);
    bool is_hoped = node >= it->graph->frontier && it->pass->goal >= PASS_BOUND;
    fill_with(values, it->layout->width, is_hoped ? 0 : VALUE_ONE);
    values[it->layout->width] = 0;
    uint8_t *choices = choices_of(it, node, row);
    if (choices && it->pass->goal != PASS_FOLLOW)
        memset(choices, CHOICE_NONE, (size_t)it->layout->width);
}

/* Lowers the node's cells to the option's. Returns at least the greatest fall, and under twice it.
 */
static inline uint64_t offer(struct iteration *it, int node, int row, int option,
                             const uint64_t *means, uint64_t cost) {
    struct cell_range cells = it->layout->options[option].cells[SIDE_PLAYER];
    uint8_t *choices = choices_of(it, node, row);
    uint64_t *values = planes_row(&it->planes, node, row) + cells.from;
    if (!choices)
        return lower_to(values, cells.to - cells.from, means + cells.from, cost);
    return lower_and_mark(values, cells.to - cells.from, means + cells.from, cost,
                          choices + cells.from, choice_of(it, option));
}

/* A doomed cell among the node's `values` stays so in `next`. */
static inline void keep_doom(struct iteration *it, int node, const uint64_t *values) {
    if (!it->has_doom[node])
        return;
    for (int i = 0; i < it->layout->width; i++)
        if (values[i] == VALUE_DOOMED)
            it->next[i] = VALUE_DOOMED;
}

/* Where a coarse cell lies in several boxes of a script, the worst counts. */
static uint64_t follow_choices(struct iteration *it, int node, int row, const uint64_t **exits) {
    const uint8_t *choices = choices_of(it, node, row);
    int width = it->layout->width;
    bool has_options = it->graph->nodes[node].first_option < end_of_options(it, node);
    fill_with(it->next, width, choices || !has_options ? VALUE_ONE : 0);
    EACH_OPTION(it, node, row, option) {
        const uint64_t *own_exits = *exits;
        *exits += own_exits ? width : 0;
        uint8_t choice = choice_of(it, option);
        if (choices && !memchr(choices, choice, (size_t)width))
            continue;
        const uint64_t *means = mean_after(it, option, row, own_exits);
        struct cell_range cells = it->layout->options[option].cells[SIDE_PLAYER];
        for (int i = cells.from; i < cells.to; i++) {
            uint64_t value = means[i] + it->costs[option].most;
            if (!choices)
                it->next[i] = greater(it->next[i], value);
            else if (choices[i] == choice)
                it->next[i] = value;
        }
    }
    uint64_t *values = planes_row(&it->planes, node, row);
    keep_doom(it, node, values);
    return lower_to(values, width, it->next, 0);
}

static void keep_exits(struct iteration *it) {
    uint64_t *exits = it->kept;
    EACH_ROW(it, node, row) {
        EACH_OPTION(it, *node, row, option) {
            const uint64_t *sum =
                add_arcs(it, option, row, false, (struct row_sum){exits, it->planes.zeros});
            if (sum != exits)
                memcpy(exits, sum, (size_t)it->layout->width * sizeof *sum);
            exits += it->layout->width;
        }
    }
}

/* Gauss-Seidel. Values only fall, so each stays at least what its recorded choice costs. */
static void settle(struct iteration *it) {
    for (int64_t sweep = 0; spend(it); sweep++) {
        const uint64_t *exits = it->kept;
        uint64_t fall = 0;
        EACH_ROW(it, node, row) {
            if (it->pass->goal == PASS_FOLLOW) {
                fall |= follow_choices(it, *node, row, &exits);
                continue;
            }
            EACH_OPTION(it, *node, row, option) {
                if (sweep == 0 || it->layout->options[option].has_inner)
                    fall |= offer(it, *node, row, option, mean_after(it, option, row, exits),
                                  it->costs[option].most);
                exits += it->layout->width;
            }
        }
        /* The slower a block settles, the further it still has to fall. */
        it->sweeps = sweep;
        if (fall <= it->settled / (uint64_t)(1 + sweep / SWEEPS_PER_REVIEW * 4))
            return;
        if (is_out_of_sweeps(it, sweep)) {
            it->result.needs_sweeps = true;
            return;
        }
    }
}

/* A node that leads only to settled cells needs one look. */
static void settle_at_once(struct iteration *it) {
    const int node = *it->nodes;
    const uint64_t *exits = NULL;
    for (int row = it->first_row; row < it->end_row; row++) {
        if (it->pass->goal == PASS_FOLLOW) {
            follow_choices(it, node, row, &exits);
            continue;
        }
        uint64_t error = 0;
        EACH_OPTION(it, node, row, option) {
            struct option_costs costs = it->costs[option];
            offer(it, node, row, option, mean_after(it, option, row, NULL),
                  it->pass->goal == PASS_BOUND ? costs.least : costs.most);
            uint64_t ignored = 0;
            if (it->pass->goal == PASS_BOTH)
                error = greater(error,
                                exit_error(it, option, row, &ignored) + costs.most - costs.least);
        }
        uint64_t *own = planes_row(&it->planes, node, row) + it->layout->width;
        *own = greater(lesser(error, VALUE_ONE), row > 0 ? own[-1 - it->layout->width] : 0);
    }
}

/* ---- Fights that may never end ---- */

/* Replaces one value by another throughout the block. False if there was none. */
static bool replace(struct iteration *it, uint64_t from, uint64_t to, uint64_t by) {
    bool found = false;
    EACH_ROW(it, node, row) {
        uint64_t *values = planes_row(&it->planes, *node, row);
        for (int i = 0; i < it->layout->width; i++)
            if (values[i] >= from && values[i] <= to) {
                values[i] = by;
                found = true;
                it->has_doom[*node] |= by == VALUE_DOOMED;
            }
    }
    it->has_any_doom |= found && by == VALUE_DOOMED;
    return found;
}

/* Gives each cell the least value that it can reach without a risk of doom. */
static void spread_least(struct iteration *it) {
    for (uint64_t fall = 1; fall > 0 && spend(it);) {
        fall = 0;
        EACH_ROW(it, node, row) {
            EACH_OPTION(it, *node, row, option) {
                find_extremes(it, option, row);
                for (int i = 0; i < it->layout->width; i++)
                    if (it->most[i] == VALUE_DOOMED || it->least[i] == VALUE_ONE)
                        it->least[i] = VALUE_DOOMED;
                fall |= offer(it, *node, row, option, it->least, 0);
            }
        }
    }
}

/* Dooms the cells that cannot leave the block with probability 1. False if there are none. */
static bool find_doom(struct iteration *it) {
    bool found = false;
    while (spend(it)) {
        if (*it->nodes < it->graph->frontier)
            replace(it, 0, VALUE_ONE, VALUE_ONE);
        spread_least(it);
        if (!replace(it, VALUE_ONE, VALUE_ONE, VALUE_DOOMED))
            break;
        found = true;
    }
    return found;
}

/* ---- From below ---- */

/* Puts each cell's backup in its place, and returns the greatest fall. A `careful` sweep raises
 * nothing, and lets no rounding take a mean below the least of its values. */
static uint64_t sweep_lower(struct iteration *it, bool careful) {
    int width = it->layout->width;
    const uint64_t *exits = it->kept;
    uint64_t fall = 0;
    EACH_ROW(it, node, row) {
        uint64_t *values = planes_row(&it->planes, *node, row);
        fill_with(it->next, width, VALUE_ONE);
        EACH_OPTION(it, *node, row, option) {
            const struct laid_option *laid = &it->layout->options[option];
            const uint64_t *means = mean_after(it, option, row, exits);
            if (careful && !laid->has_exit) {
                means = memmove(it->sum, means, (size_t)width * sizeof *means);
                find_extremes(it, option, row);
                for (int i = 0; i < width; i++)
                    it->sum[i] = greater(it->sum[i], it->least[i]);
            }
            struct cell_range cells = laid->cells[SIDE_PLAYER];
            lower_to(it->next + cells.from, cells.to - cells.from, means + cells.from,
                     it->costs[option].least);
            exits += width;
        }
        keep_doom(it, *node, values);
        fall |= lower_to(values, width, it->next, 0);
        if (!careful)
            memcpy(values, it->next, (size_t)width * sizeof *values);
        it->planes.work += width;
    }
    return fall;
}

static void take_off(struct iteration *it, uint64_t margin, uint64_t slope) {
    EACH_ROW(it, node, row) {
        uint64_t *values = planes_row(&it->planes, *node, row);
        for (int i = 0; i < it->layout->width; i++)
            if (values[i] != VALUE_DOOMED)
                values[i] = minus(values[i], margin + slope * (uint64_t)i);
        it->planes.work += it->layout->width;
    }
}

/* Optimistic value iteration: values that no backup lowers are lower bounds. The guess lies a
 * margin below the upper ones, and more so at high HP, so that each hit of the enemy leaves some
 * slack. */
static void find_lower(struct iteration *it, uint64_t inherited) {
    take_off(it, inherited + it->margin, it->slope);
    uint64_t reviewed = UINT64_MAX;
    uint64_t extra = 0;
    for (int64_t sweep = 1; spend(it); sweep++) {
        uint64_t fall = sweep_lower(it, sweep > FREE_SWEEPS + it->sweeps / 8);
        if (fall == 0)
            return;
        if (sweep % (SWEEPS_PER_REVIEW + it->sweeps / 4) != 0)
            continue;
        if (fall > reviewed / 2 || is_out_of_sweeps(it, sweep)) {
            extra = lesser(greater(4 * extra, 16 * fall), VALUE_ONE);
            take_off(it, extra, 0);
        }
        reviewed = fall;
    }
}

/* The planes keep the upper values, and only the error of each row says what the lower ones were.
 */
static void find_errors(struct iteration *it) {
    int width = it->layout->width;
    uint64_t *kept = it->kept;
    uint64_t inherited = 0;
    EACH_ROW(it, node, row) {
        EACH_OPTION(it, *node, row, option) {
            uint64_t error = exit_error(it, option, row, &inherited);
            for (int i = 0; error > 0 && i < width; i++)
                kept[i] = minus(kept[i], error);
            kept += width;
        }
    }
    uint64_t *uppers = kept;
    EACH_ROW(it, node, row) {
        memcpy(kept, planes_row(&it->planes, *node, row), (size_t)width * sizeof *kept);
        kept += width;
    }
    find_lower(it, inherited);
    EACH_ROW(it, node, row) {
        uint64_t *values = planes_row(&it->planes, *node, row);
        uint64_t error = row > 0 ? values[-1] : 0;
        for (int i = 0; i < width; i++)
            error = greater(error, minus(uppers[i], values[i]));
        memcpy(values, uppers, (size_t)width * sizeof *values);
        values[width] = error;
        uppers += width;
        it->planes.work += 3 * (int64_t)width;
    }
}

/* ---- The pass ---- */

static bool is_cyclic(const struct iteration *it) {
    for (int option = it->graph->nodes[*it->nodes].first_option;
         option < end_of_options(it, *it->nodes); option++)
        if (it->layout->options[option].has_inner)
            return true;
    return false;
}

/* In a race, a cell that stays at VALUE_ONE is doomed, or else dearer than can be counted. Without
 * a lower bound to keep true, it may as well count as doomed. True if the block must start again.
 */
static bool mend_race(struct iteration *it, bool is_first_time) {
    if (!it->pass->is_race || it->pass->goal == PASS_BOUND ||
        (it->pass->goal == PASS_CHOOSE && cell_grid_is_coarse(it->layout)) ||
        !replace(it, VALUE_ONE, VALUE_ONE, it->pass->goal == PASS_BOTH ? VALUE_ONE : VALUE_DOOMED))
        return false;
    /* Once a cell is too dear, find_doom would take an exit to it for no way out. */
    if (it->pass->goal == PASS_BOTH && (!is_first_time || it->result.needs_room)) {
        it->result.needs_room = true;
        return false;
    }
    if (it->pass->goal == PASS_BOTH)
        find_doom(it);
    replace(it, 0, VALUE_ONE, VALUE_ONE);
    return true;
}

static void solve_block(struct iteration *it) {
    it->planes.work += WORK_PER_BLOCK;
    EACH_ROW(it, node, row) {
        start_row(it, *node, row);
    }
    if (it->pass->goal == PASS_REACH) {
        find_doom(it);
        return;
    }
    bool loops = is_cyclic(it);
    if (loops)
        keep_exits(it);
    for (bool is_first_time = true; it->result.is_done; is_first_time = false) {
        if (loops)
            settle(it);
        else
            settle_at_once(it);
        if (!mend_race(it, is_first_time))
            break;
    }
    if (loops && it->pass->goal == PASS_BOTH)
        find_errors(it);
    else if (loops && it->pass->goal == PASS_BOUND)
        find_lower(it, 0);
}

/* Solves the component whose blocks start at `first`, and returns where the next one's do. */
static int solve_component(struct iteration *it, int first) {
    const struct components *blocks = &it->layout->blocks;
    const int *part = it->graph->components.of;
    int own = part[blocks->nodes[blocks->first[first]]];
    int end = first;
    while (end < blocks->count && part[blocks->nodes[blocks->first[end]]] == own)
        end++;
    int step = it->layout->spans_rows[own] ? it->layout->rows : 1;
    for (int row = 0; row < it->layout->rows && spend(it); row += step)
        for (int block = first; block < end; block++) {
            it->nodes = blocks->nodes + blocks->first[block];
            it->end = blocks->nodes + blocks->first[block + 1];
            it->first_row = row;
            it->end_row = row + step;
            solve_block(it);
        }
    return end;
}

/* Shares the tolerance among the blocks that one fight may pass through. */
static void set_costs(struct iteration *it) {
    const struct cell_grid *layout = it->layout;
    const struct instance *instance = it->graph->instance;
    double chain = fmin(layout->axes[SIDE_ENEMY].most_hits, layout->rows) + 16;
    it->margin = greater(16, (uint64_t)((double)it->pass->tolerance / chain / 2));
    it->slope = it->margin / (uint64_t)layout->width;
    it->settled =
        greater(4, (uint64_t)((double)it->margin / fmax(2, layout->axes[SIDE_PLAYER].hits)));
    int64_t turn = time_max(1, instance->opposition->swing);
    for (int i = 0; i < instance->player.count; i++)
        turn = time_max(turn, skill_busy(&instance->player.skills[i]));
    wide cost = it->pass->is_race ? it->pass->step_cost : it->settled / 8;
    wide parts = it->pass->is_race ? it->pass->step_parts : turn;
    for (int i = 0; i < it->graph->option_count; i++) {
        int64_t time = it->graph->options[i].time;
        uint64_t least = time ? (uint64_t)wide_min(scale(cost, time, parts).whole, VALUE_ONE) : 0;
        it->costs[i] = (struct option_costs){least + 1 + layout->options[i].slop,
                                             it->pass->is_race ? least : 0};
    }
}

struct pass_result pass_run(const struct cell_grid *layout, const struct pass *pass,
                            struct work *work) {
    struct arena *arena = work->scratch;
    struct arena_mark mark = arena_mark(arena);
    size_t width = (size_t)layout->width;
    struct iteration it = {
        layout,
        layout->graph,
        pass,
        work,
        .costs = ARENA_TRY(arena, struct option_costs, layout->graph->option_count + 1),
        .has_doom = ARENA_ZERO(arena, bool, layout->graph->node_count),
        .sum = ARENA_TRY(arena, uint64_t, (4 + layout->block_rows) * width)};
    if (it.costs && it.sum && planes_open(&it.planes, layout, arena)) {
        it.next = it.sum + width;
        it.least = it.next + width;
        it.most = it.least + width;
        it.kept = it.most + width;
        it.planes.loss = pass->loss;
        it.result.is_done = true;
        set_costs(&it);
        for (int block = 0; block < layout->blocks.count && it.result.is_done;)
            block = solve_component(&it, block);
    }
    if (it.result.is_done) {
        const uint64_t *start = planes_row(&it.planes, 0, layout->rows - 1) + width - 1;
        it.result.upper = start[0];
        it.result.lower = start[0] == VALUE_DOOMED ? start[0] : minus(start[0], start[1]);
    }
    arena_release(arena, mark);
    return it.result;
}

#include "solve/duel/cell_grid.h"

/* Blended chances that differ by no more than this differ only by their rounding. */
#define BLEND_NOISE (UINT64_C(1) << 20)

enum { WORK_PER_ROW = 30, WORK_PER_ARC = 60, WORK_PER_AMOUNT = 25 };

static bool map_draw(struct cell_spread *spread, const struct draw *draw,
                     const struct hp_axis *axis, struct work *work) {
    for (int i = 0; i < draw->count; i++) {
        int *map = ARENA_TRY(work->scratch, int, axis->count);
        if (!map)
            return false;
        wide change = draw->heals ? draw->amounts[i] : -draw->amounts[i];
        for (int cell = 0, to = -1; cell < axis->count; cell++) {
            while (to + 1 < axis->count && axis->values[to + 1] <= axis->values[cell] + change)
                to++;
            map[cell] = to;
        }
        spread->terms[spread->count++] = (struct term){0, 1, draw->chances[i], map};
        budget_spend(&work->budget, 3 * (int64_t)axis->count);
    }
    return true;
}

static void add_shift(struct cell_spread *spread, int shift, uint64_t chance) {
    for (int i = spread->count - 1; i >= 0 && spread->terms[i].shift >= shift; i--)
        if (spread->terms[i].shift == shift) {
            spread->terms[i].chance += chance;
            return;
        }
    spread->terms[spread->count++] = (struct term){shift, 1, chance, NULL};
}

static void join_runs(struct cell_spread *spread, uint64_t noise) {
    int runs = 0;
    for (int i = 0; i < spread->count; i++) {
        struct term term = spread->terms[i];
        struct term *run = &spread->terms[runs > 0 ? runs - 1 : 0];
        uint64_t least = term.chance < run->chance ? term.chance : run->chance;
        if (runs > 0 && run->shift + run->count == term.shift && run->count < TERM_RUN_MAX &&
            term.chance - least <= noise && run->chance - least <= noise) {
            run->count++;
            run->chance = least;
        } else {
            spread->terms[runs++] = term;
        }
    }
    spread->count = runs;
}

/* An eroded change ends `shift` cells away or one further. A whole number of cells may as well be
 * the further of the two, and is, where the landing is likely to take that. */
static int shift_of(const struct cell_grid *layout, const struct draw *draw, wide amount) {
    const struct hp_axis *axis = &layout->axes[draw->target];
    if (amount >= axis->hp)
        return axis->count;
    bool helps = draw->heals == (draw->target == SIDE_PLAYER);
    bool goes_further = axis->is_coarse && layout->landing == (helps ? LANDS_BEST : LANDS_WORST);
    return (int)wide_div(goes_further && amount > axis->unit ? amount - 1 : amount, axis->unit);
}

static bool spread_draw(struct cell_spread *spread, const struct draw *draw,
                        const struct cell_grid *layout, struct work *work) {
    const struct hp_axis *axis = &layout->axes[draw->target];
    bool blends = axis->is_coarse && layout->landing == LANDS_BLENDED;
    int room = (int)wide_min(2 * (wide)draw->count, axis->values ? draw->count : axis->count + 2);
    *spread = (struct cell_spread){ARENA_TRY(work->scratch, struct term, room + 1), 0,
                                   axis->is_coarse && !blends};
    if (!spread->terms)
        return false;
    if (axis->values)
        return map_draw(spread, draw, axis, work);
    for (int i = 0; i < draw->count; i++) {
        bool is_whole = draw->amounts[i] >= axis->hp;
        int shift = shift_of(layout, draw, draw->amounts[i]);
        wide rest = blends && !is_whole ? draw->amounts[i] - shift * axis->unit : 0;
        uint64_t further = rest ? (uint64_t)((double)draw->chances[i] * (1 - 0x1p-50) *
                                             wide_to_double(rest) / wide_to_double(axis->unit))
                                : 0;
        add_shift(spread, shift, draw->chances[i] - further);
        if (rest)
            add_shift(spread, shift + 1, further);
    }
    join_runs(spread, blends ? BLEND_NOISE : 0);
    budget_spend(&work->budget, WORK_PER_AMOUNT * (int64_t)draw->count);
    return true;
}

static const struct draw *draw_on_enemy(const struct cell_grid *layout, int arc) {
    int number = layout->graph->arcs[arc].draw;
    const struct draw *draw = number == NONE ? NULL : &layout->graph->draws.items[number];
    return draw && draw->target == SIDE_ENEMY ? draw : NULL;
}

static bool may_stay_in_row(const struct cell_grid *layout, int arc) {
    if (!draw_on_enemy(layout, arc))
        return true;
    const struct term *least = layout->spreads[layout->graph->arcs[arc].draw].terms;
    return !least->map && least->shift == 0;
}

static void find_blocks(struct cell_grid *layout, struct arena *arena) {
    const struct control_graph *graph = layout->graph;
    const int *part = graph->components.of;
    for (int node = 0; node < graph->node_count; node++)
        for (int arc = control_first_arc(graph, node); arc < control_first_arc(graph, node + 1);
             arc++)
            if (part[graph->arcs[arc].head] == part[node] && draw_on_enemy(layout, arc))
                layout->spans_rows[part[node]] |= draw_on_enemy(layout, arc)->heals;
    for (int node = 0; node < graph->node_count; node++)
        for (int arc = control_first_arc(graph, node); arc < control_first_arc(graph, node + 1);
             arc++)
            layout->is_inner[arc] =
                part[graph->arcs[arc].head] == part[node] &&
                (layout->spans_rows[part[node]] || may_stay_in_row(layout, arc));
    layout->blocks = control_graph_components(graph, layout->is_inner, arena);
    for (int node = 0; node < graph->node_count; node++)
        for (int arc = control_first_arc(graph, node); arc < control_first_arc(graph, node + 1);
             arc++)
            layout->is_inner[arc] &=
                layout->blocks.of[graph->arcs[arc].head] == layout->blocks.of[node];
}

static enum fit fit_of(const struct cell_grid *layout, int node) {
    if (layout->landing == LANDS_BEST)
        return FIT_TOUCHES;
    if (layout->graph->nodes[node].choice != NONE)
        return FIT_WHOLLY;
    return layout->landing == LANDS_WORST ? FIT_TOUCHES : FIT_MIDDLE;
}

/* Returns the work of one row. */
static double lay_option(struct cell_grid *layout, int node, int number) {
    static const struct term no_change = {.count = 1, .chance = SURE};
    const struct control_graph *graph = layout->graph;
    const struct control_option *option = &graph->options[number];
    struct laid_option *laid = &layout->options[number];
    *laid = (struct laid_option){.slop = 1};
    for (int side = 0; side < SIDE_COUNT; side++)
        laid->cells[side] = hp_axis_cells(&layout->axes[side], graph->ranges[option->ranges[side]],
                                          fit_of(layout, node));
    uint64_t missing = SURE;
    double passes = 1;
    for (int at = option->first_arc; at < option[1].first_arc; at++) {
        const struct control_arc *arc = &graph->arcs[at];
        const struct cell_spread *spread = arc->draw == NONE ? NULL : &layout->spreads[arc->draw];
        for (int i = 0; i < (spread ? spread->count : 1); i++) {
            const struct term *term = spread ? &spread->terms[i] : &no_change;
            missing -= both(arc->chance, term->chance) * (uint64_t)term->count;
            laid->slop++;
            passes += (draw_on_enemy(layout, at) ? 0.7 + 0.3 * term->count : 1) *
                      (layout->is_inner[at] ? USUAL_SWEEPS : 1);
        }
        laid->has_inner |= layout->is_inner[at];
        laid->has_exit |= !layout->is_inner[at];
    }
    laid->slop += missing / (SURE / VALUE_ONE);
    return (passes + (laid->has_inner ? USUAL_SWEEPS : 0)) * (layout->width + WORK_PER_ROW);
}

bool cell_grid_make(struct cell_grid *layout, const struct control_graph *graph,
                    const struct hp_axis axes[SIDE_COUNT], enum landing landing,
                    struct work *work) {
    struct arena *arena = work->scratch;
    *layout = (struct cell_grid){graph,
                                 {axes[SIDE_PLAYER], axes[SIDE_ENEMY]},
                                 landing,
                                 axes[SIDE_PLAYER].count,
                                 axes[SIDE_ENEMY].count,
                                 ARENA_NEW(arena, struct cell_spread, graph->draws.index.count),
                                 ARENA_TRY(arena, struct laid_option, graph->option_count + 1),
                                 ARENA_NEW(arena, bool, graph->arc_count),
                                 .spans_rows = ARENA_ZERO(arena, bool, graph->components.count)};
    if (!layout->options)
        return false;
    for (int i = 0; i < graph->draws.index.count; i++)
        if (!spread_draw(&layout->spreads[i], &graph->draws.items[i], layout, work))
            return false;
    find_blocks(layout, arena);
    for (int block = 0; block < layout->blocks.count; block++) {
        size_t rows = 0;
        int node = 0;
        for (int i = layout->blocks.first[block]; i < layout->blocks.first[block + 1];
             i++, rows++) {
            node = layout->blocks.nodes[i];
            for (int option = graph->nodes[node].first_option;
                 option < graph->nodes[node + 1].first_option; option++, rows++)
                layout->work += lay_option(layout, node, option) * layout->rows;
        }
        if (layout->spans_rows[graph->components.of[node]])
            rows *= (size_t)layout->rows;
        if (rows > layout->block_rows)
            layout->block_rows = rows;
    }
    budget_spend(&work->budget, WORK_PER_ARC * (int64_t)graph->arc_count);
    return true;
}

double cell_grid_bytes(const struct cell_grid *layout) {
    const struct control_graph *graph = layout->graph;
    double rows = (double)graph->plane_count * layout->rows + (double)layout->block_rows + 8;
    return rows * (layout->width + 1) * sizeof(uint64_t) +
           2 * (double)graph->choice_count * (double)cell_grid_cells(layout);
}

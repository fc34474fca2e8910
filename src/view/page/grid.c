#include "view/page/grid.h"

#include <math.h>
#include <stdlib.h>

static struct grid_name keep_name(struct grid *grid, struct span name) {
    size_t start = grid->names.length;
    text_add_span(&grid->names, name);
    return (struct grid_name){start, grid->names.length};
}

int grid_kit(struct grid *grid, struct span name) {
    if (name.length == 0)
        return GRID_NO_KIT;
    for (int i = 0; i < grid->kit_count; i++)
        if (span_equal(grid_name(grid, grid->kits[i].name), name))
            return i;
    if (grid->kit_count == GRID_KITS_MAX)
        return GRID_KITS_MAX;
    grid->kits[grid->kit_count].name = keep_name(grid, name);
    return grid->kit_count++;
}

static void note_stats(struct grid *grid, struct grid_enemy *enemy, struct span stats) {
    if (enemy->stats.start == enemy->stats.end)
        enemy->stats = keep_name(grid, stats);
    else if (stats.length != 0)
        enemy->stats_differ |= !span_equal(grid_name(grid, enemy->stats), stats);
}

void grid_add(struct grid *grid, const struct entry *entry, int card) {
    bool new_enemy =
        grid->cell_count == 0 || entry->file != grid->file || entry->line != grid->line;
    grid->offered++;
    /* An enemy is kept with all its kits or not at all. */
    grid->full |= grid->cell_count + (new_enemy ? GRID_KITS_MAX : 1) > GRID_CELLS_MAX;
    int kit = grid->full ? GRID_KITS_MAX : grid_kit(grid, entry->parts[PART_KIT]);
    if (kit == GRID_KITS_MAX)
        return;
    if (new_enemy)
        grid->enemies[grid->enemy_count++] = (struct grid_enemy){
            .name = keep_name(grid, entry->parts[PART_NAME]), .first = grid->cell_count};
    struct grid_enemy *enemy = &grid->enemies[grid->enemy_count - 1];
    enemy->count++;
    note_stats(grid, enemy, entry->parts[PART_STATS]);
    grid->cells[grid->cell_count++] = (struct grid_cell){
        .answer = entry->answer, .enemy = grid->enemy_count - 1, .kit = kit, .card = card};
    enum kind kind = entry->answer.kind;
    if (entry->answer.status != STATUS_ERROR && grid->measures[kind].end == 0)
        grid->measures[kind] = keep_name(grid, entry->parts[PART_MEASURE]);
    if (answer_has_value(entry->answer))
        grid->kinds |= 1U << kind;
    grid->file = entry->file;
    grid->line = entry->line;
}

static int best_cell(const struct grid *grid, const struct grid_enemy *enemy) {
    int best = -1;
    for (int i = enemy->first; i < enemy->first + enemy->count; i++) {
        struct answer answer = grid->cells[i].answer;
        if (answer_has_value(answer) && !answer_is_failure(answer) &&
            (best < 0 || shortfall(answer.kind, answer.value, grid->cells[best].answer.value) < 0))
            best = i;
    }
    return best;
}

/* Returns the lesser of the cell's answer and the best, over the greater. */
static double compare_cell(const struct grid *grid, struct grid_cell *cell) {
    int best = grid->enemies[cell->enemy].best;
    cell->behind = INFINITY;
    if (best < 0 || !answer_has_value(cell->answer))
        return 0;
    double own = (double)cell->answer.value;
    double top = (double)grid->cells[best].answer.value;
    if (cell->answer.value == grid->cells[best].answer.value) {
        cell->behind = 0;
        return 1;
    }
    if (top > 0)
        cell->behind = fmax(fabs(own - top), 1) / top;
    return fmin(own, top) / fmax(own, top);
}

void grid_rank(struct grid *grid) {
    for (int i = 0; i < grid->enemy_count; i++)
        grid->enemies[i].best = best_cell(grid, &grid->enemies[i]);
    for (int i = 0; i < grid->cell_count; i++) {
        struct grid_cell *cell = &grid->cells[i];
        double merit = compare_cell(grid, cell);
        if (cell->kit == GRID_NO_KIT || cell->answer.status == STATUS_ERROR)
            continue;
        struct grid_kit *kit = &grid->kits[cell->kit];
        kit->met++;
        kit->wins += cell->behind == 0;
        kit->failures += answer_is_failure(cell->answer);
        kit->merit += merit;
    }
    for (int i = 0; i < grid->kit_count; i++) {
        struct grid_kit *kit = &grid->kits[i];
        kit->merit = kit->met > 0 ? kit->merit / kit->met : -1;
        int place = i;
        for (; place > 0 && grid->kits[grid->ranking[place - 1]].merit < kit->merit; place--)
            grid->ranking[place] = grid->ranking[place - 1];
        grid->ranking[place] = i;
    }
}

bool grid_compares(const struct grid *grid) {
    return grid->kit_count > 1 && grid->cell_count > grid->enemy_count &&
           grid->kit_count * grid->enemy_count <= 2 * GRID_CELLS_MAX;
}

const struct grid_cell *grid_cell(const struct grid *grid, int enemy, int kit) {
    const struct grid_cell *cells = &grid->cells[grid->enemies[enemy].first];
    for (int i = 0; i < grid->enemies[enemy].count; i++)
        if (cells[i].kit == kit || cells[i].kit == GRID_NO_KIT)
            return &cells[i];
    return NULL;
}

void grid_add_title(struct text *page, const struct grid *grid, const struct grid_cell *cell) {
    if (cell->kit != GRID_NO_KIT) {
        text_add_span(page, grid_name(grid, grid->kits[cell->kit].name));
        text_add(page, " vs ");
    }
    text_add_span(page, grid_name(grid, grid->enemies[cell->enemy].name));
}

static int by_value(const void *left, const void *right) {
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

void grid_sort_values(struct grid *grid, int count) {
    qsort(grid->values, (size_t)count, sizeof *grid->values, by_value);
}

/* One sweep of Tukey's median polish, on ratios: an answer should be about its enemy's median times
 * its kit's usual ratio to that. Answers of 0 have no ratio, and are left out. */
#include "view/page/outliers.h"

#include <math.h>
#include <stdlib.h>

/* The fewest values whose median means something, and the most matchups named. */
enum { SAMPLE_MIN = 3, MATCHUPS_MAX = 3 };

/* By what factor an enemy or a matchup must be off. */
static const double ENEMY_FACTOR = 4, MATCHUP_FACTOR = 2;

struct outlier {
    int index;
    double ratio;
};

/* 0 for no answer. */
static double value_of(const struct grid_cell *cell) {
    return answer_has_value(cell->answer) ? (double)cell->answer.value : 0;
}

/* Of the first `count` of the grid's values; 0 if they are fewer than `least`. */
static double median(struct grid *grid, int count, int least) {
    if (count < least)
        return 0;
    grid_sort_values(grid, count);
    return (grid->values[(count - 1) / 2] + grid->values[count / 2]) / 2;
}

static double enemy_median(struct grid *grid, const struct grid_enemy *enemy, int least) {
    int count = 0;
    for (int i = enemy->first; i < enemy->first + enemy->count; i++)
        if (value_of(&grid->cells[i]) > 0)
            grid->values[count++] = value_of(&grid->cells[i]);
    return median(grid, count, least);
}

static double distance(double ratio) {
    return ratio > 0 ? fmax(ratio, 1 / ratio) : 0;
}

static struct outlier furthest(const double *ratios, int count) {
    struct outlier outlier = {0};
    for (int i = 0; i < count; i++)
        if (distance(ratios[i]) > distance(outlier.ratio))
            outlier = (struct outlier){i, ratios[i]};
    return outlier;
}

static void add_factor(struct text *page, double ratio) {
    double factor = fmin(distance(ratio), 1e15);
    decimal step = factor < 10 ? DECIMAL_ONE / 10 : DECIMAL_ONE;
    decimal rounded = (decimal)llround(factor * (double)DECIMAL_ONE / (double)step) * step;
    text_printf(page, ratio > 1 ? "%s times" : "1/%s of", show(rounded).text);
}

/* Answers of different kinds cannot be compared. */
static void add_enemy(struct text *page, struct grid *grid, double *ratios) {
    if ((grid->kinds & (grid->kinds - 1)) != 0)
        return;
    for (int i = 0; i < grid->enemy_count; i++)
        ratios[i] = enemy_median(grid, &grid->enemies[i], 1);
    int count = 0;
    for (int i = 0; i < grid->enemy_count; i++)
        if (ratios[i] > 0)
            grid->values[count++] = ratios[i];
    double typical = median(grid, count, SAMPLE_MIN + 1);
    for (int i = 0; i < grid->enemy_count; i++)
        ratios[i] = typical > 0 ? ratios[i] / typical : 0;
    struct outlier outlier = furthest(ratios, grid->enemy_count);
    if (distance(outlier.ratio) < ENEMY_FACTOR)
        return;
    const struct grid_enemy *enemy = &grid->enemies[outlier.index];
    text_add(page, "<li><b>");
    text_add_span(page, grid_name(grid, enemy->name));
    text_add(page, "</b> stands out, with ");
    add_factor(page, outlier.ratio);
    text_add(page, " the median enemy's ");
    text_add_span(page, grid_name(grid, grid->measures[grid->cells[enemy->best].answer.kind]));
    text_add(page, ".\n");
}

/* Gives each cell its answer over the one that its enemy and kit suggest, or 0. */
static void polish(struct grid *grid, double *ratios) {
    for (int i = 0; i < grid->enemy_count; i++) {
        const struct grid_enemy *enemy = &grid->enemies[i];
        double typical = enemy_median(grid, enemy, SAMPLE_MIN);
        for (int cell = enemy->first; cell < enemy->first + enemy->count; cell++)
            ratios[cell] = typical > 0 ? value_of(&grid->cells[cell]) / typical : 0;
    }
    for (int kit = 0; kit < grid->kit_count; kit++) {
        int count = 0;
        for (int i = 0; i < grid->cell_count; i++)
            if (grid->cells[i].kit == kit && ratios[i] > 0)
                grid->values[count++] = ratios[i];
        double typical = median(grid, count, SAMPLE_MIN);
        for (int i = 0; i < grid->cell_count; i++)
            if (grid->cells[i].kit == kit)
                ratios[i] = typical > 0 ? ratios[i] / typical : 0;
    }
}

static void add_matchups(struct text *page, struct grid *grid, double *ratios) {
    polish(grid, ratios);
    for (int named = 0; named < MATCHUPS_MAX; named++) {
        struct outlier outlier = furthest(ratios, grid->cell_count);
        if (distance(outlier.ratio) < MATCHUP_FACTOR)
            return;
        const struct grid_cell *cell = &grid->cells[outlier.index];
        ratios[outlier.index] = 0;
        text_add(page, "<li><b>");
        grid_add_title(page, grid, cell);
        text_add(page, "</b> is an outlier: ");
        answer_add(page, answer_shortened(cell->answer));
        text_add_char(page, ' ');
        text_add_span(page, grid_name(grid, grid->measures[cell->answer.kind]));
        text_add(page, ", which is ");
        add_factor(page, outlier.ratio);
        text_add(page, " what their other fights suggest.\n");
    }
}

void outliers_write(struct text *page, struct grid *grid) {
    double *ratios = calloc(GRID_CELLS_MAX, sizeof *ratios);
    page->failed |= !ratios;
    if (ratios)
        add_enemy(page, grid, ratios);
    if (ratios && grid_compares(grid) && (grid->kinds & (grid->kinds - 1)) == 0)
        add_matchups(page, grid, ratios);
    free(ratios);
}

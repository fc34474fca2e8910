#include "view/page/heat.h"

#include "view/page/html.h"
#include "view/phrases.h"

#include <math.h>

/* Shade 0 is the best kit against an enemy. Tiles use every shade but 0. */
enum { SHADES = 6 };

/* Up to so many columns have level headings; and so many cells are too few to fit a scale to. */
enum { ROOMY_COLUMNS = 10, FEW_CELLS = 20 };

/* Shade i is at most percents[i] behind the best, and the last is further still. */
struct scale {
    int percents[SHADES - 1];
};

struct matrix {
    const struct matchups *matchups;
    struct scale scale;
    bool kits_are_rows;
    bool crowded; /* with columns */
    bool of_wins; /* every answer is a chance to win */
};

/* A chance to win has a scale of its own: shade i is at least WIN_PERCENTS[i]. */
static const int WIN_PERCENTS[SHADES] = {100, 90, 70, 40, 10, 0};

static int win_shade(decimal chance) {
    int shade = 0;
    while (chance * 100 < WIN_PERCENTS[shade] * DECIMAL_ONE)
        shade++;
    return shade;
}

static void add_win_key(struct text *page) {
    text_add(page, "<ul class=key><li class=h0>100%");
    for (int shade = 1; shade < SHADES - 1; shade++)
        text_printf(page, "<li class=h%d>%d%% or more", shade, WIN_PERCENTS[shade]);
    text_printf(page, "<li class=h%d>less", SHADES - 1);
}

static void open_cell(struct text *page, const char *element, const struct matchups_cell *cell,
                      int shade) {
    struct answer answer = cell->answer;
    text_printf(page, "<%s class=\"", element);
    if (answer_has_value(answer))
        text_printf(page, "h%d%s", shade, answer.status == STATUS_FEASIBLE ? " feasible" : "");
    else
        text_add(page, status_name(answer.status));
    text_add(page, answer.missed ? " missed\">" : "\">");
    if (cell->card != 0)
        text_printf(page, "<a href=#s%d>", cell->card);
}

static void end_cell(struct text *page, const struct matchups_cell *cell, bool crowded) {
    if (crowded && cell->answer.status == STATUS_INFEASIBLE)
        text_add(page, "&times;");
    else
        answer_add_short(page, cell->answer);
    text_add(page, cell->card != 0 ? "</a>" : "");
}

/* Ends a key with the marks that this map has. */
static void add_marks(struct text *page, const struct matchups *matchups, bool crowded) {
    bool unproven = false;
    bool impossible = false;
    bool missed = false;
    bool rounded = false;
    for (int i = 0; i < matchups->cell_count; i++) {
        struct answer answer = matchups->cells[i].answer;
        unproven |= answer.status == STATUS_FEASIBLE;
        impossible |= answer.status == STATUS_INFEASIBLE;
        missed |= answer.missed;
        rounded |=
            answer.status == STATUS_OPTIMAL && answer_shortened(answer).value != answer.value;
    }
    text_add(page, impossible && crowded ? "<li class=infeasible>&times; impossible" : "");
    text_add(page, unproven ? "<li class=feasible>not proven: a range, or &asymp;" : "");
    text_add(page, missed ? "<li class=missed>not as expected" : "");
    text_add(page, rounded ? "<li>figures are rounded" : "");
    text_add(page, rounded && !matchups_all(matchups, kind_scores_wins) ? " to three places" : "");
    text_add(page, "</ul>\n");
    if (matchups->has_gaps)
        text_add(page,
                 "<p class=note>Where answers are not proven, colours and order go by the best "
                 "plans found.</p>\n");
}

/* ---- Kits by enemies ---- */

static int shade_of(const struct scale *scale, double behind) {
    int shade = 0;
    while (shade < SHADES - 1 && behind > scale->percents[shade] / 100.0)
        shade++;
    return shade;
}

/* The least round percentage that is above `before`, and at least `percent`. */
static int round_percent(int before, double percent) {
    static const int tenths[] = {10, 12, 15, 20, 25, 30, 40, 50, 60, 70, 80, 90};
    for (int decade = 1;; decade *= 10)
        for (size_t i = 0; i < sizeof tenths / sizeof *tenths; i++) {
            int round = tenths[i] * decade / 10;
            if (round > before && round >= fmin(percent, 1e6))
                return round;
        }
}

/* The usual scale, unless half of the cells would share a shade: then one of quantiles. */
static struct scale fit_scale(struct matchups *matchups) {
    static const struct scale of_ratios = {{0, 10, 25, 50, 100}};
    static const struct scale of_points = {{0, 5, 10, 25, 50}};
    struct scale scale = matchups_all(matchups, kind_scores_chance) ? of_points : of_ratios;
    int of_shade[SHADES] = {0};
    int count = 0;
    int fullest = 0;
    for (int i = 0; i < matchups->cell_count; i++) {
        double behind = matchups->cells[i].behind;
        if (behind == 0 || isinf(behind))
            continue;
        matchups->values[count++] = behind * 100;
        fullest = (int)wide_max(fullest, ++of_shade[shade_of(&scale, behind)]);
    }
    if (count <= FEW_CELLS || 2 * fullest < count)
        return scale;
    matchups_sort_values(matchups, count);
    for (int shade = 1; shade < SHADES - 1; shade++)
        scale.percents[shade] = round_percent(scale.percents[shade - 1],
                                              matchups->values[count * shade / (SHADES - 1)]);
    return scale;
}

/* What all the answers measure; empty if they are of several kinds. */
static struct span sole_measure(const struct matchups *matchups) {
    for (int kind = 0; kind < KIND_COUNT; kind++)
        if (matchups->kinds == 1U << kind)
            return matchups_name(matchups, matchups->measures[kind]);
    return (struct span){0};
}

static void add_heading(struct text *page, const struct matchups *matchups, bool of_kit,
                        int index) {
    if (of_kit) {
        text_add_span(page, matchups_name(matchups, matchups->kits[matchups->ranking[index]].name));
        return;
    }
    const struct matchups_enemy *enemy = &matchups->enemies[index];
    text_add_span(page, matchups_name(matchups, enemy->name));
    if (enemy->best >= 0 && sole_measure(matchups).length == 0) {
        text_add(page, " <small>");
        text_add_span(
            page,
            matchups_name(matchups, matchups->measures[matchups->cells[enemy->best].answer.kind]));
        text_add(page, "</small>");
    }
}

static void add_wins(struct text *page, const struct matrix *matrix, int place) {
    const struct matchups *matchups = matrix->matchups;
    const struct matchups_kit *kit = &matchups->kits[matchups->ranking[place]];
    text_printf(page, "<td class=wins>%d", kit->wins);
    if (kit->may_win > kit->wins)
        text_printf(page, "&ndash;%d", kit->may_win);
    if (!matrix->crowded)
        text_printf(page, " of %d", matchups->enemy_count);
}

static void add_row(struct text *page, const struct matrix *matrix, int row, int columns) {
    const struct matchups *matchups = matrix->matchups;
    text_add(page, "<tr><th scope=row>");
    add_heading(page, matchups, matrix->kits_are_rows, row);
    for (int column = 0; column < columns; column++) {
        const struct matchups_cell *cell =
            matrix->kits_are_rows ? matchups_cell(matchups, column, matchups->ranking[row])
                                  : matchups_cell(matchups, row, matchups->ranking[column]);
        if (!cell) {
            text_add(page, "<td>");
            continue;
        }
        open_cell(page, "td", cell,
                  matrix->of_wins ? win_shade(cell->answer.value)
                                  : shade_of(&matrix->scale, cell->behind));
        end_cell(page, cell, matrix->crowded);
    }
    if (matrix->kits_are_rows)
        add_wins(page, matrix, row);
    text_add_char(page, '\n');
}

static void add_key(struct text *page, const struct matrix *matrix) {
    if (matrix->of_wins) {
        text_add(page,
                 "<p>The chance to win with the best play. The strongest kit comes first.</p>");
        add_win_key(page);
        add_marks(page, matrix->matchups, matrix->crowded);
        return;
    }
    struct span measure = sole_measure(matrix->matchups);
    text_add(page, measure.length != 0 ? "<p>The numbers are " : "<p>");
    text_add_span(page, measure);
    text_add(page, measure.length != 0 ? ". " : "");
    text_add(page, "The strongest kit comes first, and the colour says how far each is behind the "
                   "best against that enemy.");
    text_add(page, matrix->matchups->has_chances ? " Chances are compared in points." : "");
    text_add(page, "</p><ul class=key><li class=h0>best");
    const char *unit = matchups_all(matrix->matchups, kind_scores_chance) ? " points" : "%";
    for (int shade = 1; shade < SHADES - 1; shade++)
        text_printf(page, "<li class=h%d>up to %d%s", shade, matrix->scale.percents[shade], unit);
    text_printf(page, "<li class=h%d>more", SHADES - 1);
    add_marks(page, matrix->matchups, matrix->crowded);
}

/* A page is longer than it is wide, so many kits go down it. */
static void add_matrix(struct text *page, struct matchups *matchups) {
    bool turned =
        matchups->kit_count > ROOMY_COLUMNS && matchups->kit_count > matchups->enemy_count;
    int rows = turned ? matchups->kit_count : matchups->enemy_count;
    int columns = turned ? matchups->enemy_count : matchups->kit_count;
    struct matrix matrix = {matchups, fit_scale(matchups), turned, columns > ROOMY_COLUMNS,
                            matchups_all(matchups, kind_scores_wins)};
    add_key(page, &matrix);
    text_printf(page,
                "<div class=scroll tabindex=0><table class=\"heat%s\"><thead><tr><th scope=col>%s",
                matrix.crowded ? " crowded" : "", turned ? "Kit" : "Enemy");
    for (int column = 0; column < columns; column++) {
        text_add(page, "<th scope=col><span>");
        add_heading(page, matchups, !turned, column);
        text_add(page, "</span>");
    }
    text_add(page, turned ? "<th scope=col><span>Best against</span><tbody>\n" : "<tbody>\n");
    for (int row = 0; row < rows; row++)
        add_row(page, &matrix, row, columns);
    text_add(page, turned ? "" : "<tfoot><tr><th scope=row>Best against");
    for (int column = 0; column < columns && !turned; column++)
        add_wins(page, &matrix, column);
    text_add(page, "</table></div>\n");
}

/* ---- Tiles ---- */

/* Rows that are errors have no kind, and form a last group. */
static int group_of(const struct matchups_cell *cell) {
    return cell->answer.status == STATUS_ERROR ? KIND_COUNT : (int)cell->answer.kind;
}

/* By rank among the sorted `values`, so that one vast answer does not wash out the rest. */
static int tile_shade(const struct matchups *matchups, int count, decimal value) {
    int shade = 1;
    while (shade < SHADES - 1 && count > 0 &&
           matchups->values[(count * shade + SHADES - 2) / (SHADES - 1) - 1] < (double)value)
        shade++;
    return shade;
}

static void add_group(struct text *page, struct matchups *matchups, int group, bool of_wins) {
    int count = 0;
    int answered = 0;
    for (int i = 0; i < matchups->cell_count; i++) {
        const struct matchups_cell *cell = &matchups->cells[i];
        count += group_of(cell) == group;
        if (group_of(cell) == group && answer_has_value(cell->answer))
            matchups->values[answered++] = (double)cell->answer.value;
    }
    if (count == 0)
        return;
    matchups_sort_values(matchups, answered);
    text_printf(page, "<h3>%s <small>",
                group < KIND_COUNT ? kind_name((enum kind)group) : "errors");
    if (group < KIND_COUNT) {
        text_add_span(page, matchups_name(matchups, matchups->measures[group]));
        text_add(page, ", ");
    }
    phrase_count(page, count, "row");
    text_add(page, "</small></h3><ul class=\"tiles scroll\" tabindex=0>\n");
    for (int i = 0; i < matchups->cell_count; i++) {
        const struct matchups_cell *cell = &matchups->cells[i];
        if (group_of(cell) != group)
            continue;
        decimal value = cell->answer.value;
        open_cell(page, "li", cell,
                  of_wins ? win_shade(value) : tile_shade(matchups, answered, value));
        text_add(page, "<small>");
        matchups_add_title(page, matchups, cell);
        text_add(page, "</small>");
        end_cell(page, cell, false);
        text_add_char(page, '\n');
    }
    text_add(page, "</ul>\n");
}

static void add_tiles(struct text *page, struct matchups *matchups) {
    bool of_wins = matchups_all(matchups, kind_scores_wins);
    if (of_wins) {
        text_add(page, "<p>The chance to win with the best play.</p>");
        add_win_key(page);
    } else {
        text_add(page, "<p>The colour ranks each answer among those of its kind.</p><ul class=key>"
                       "<li class=h1>lowest<li class=h2>low<li class=h3>middle<li class=h4>high"
                       "<li class=h5>highest");
    }
    add_marks(page, matchups, false);
    for (int group = 0; group <= KIND_COUNT; group++)
        add_group(page, matchups, group, of_wins);
}

void heat_write(struct text *page, struct matchups *matchups) {
    html_left_out(page, matchups->cell_count, matchups->offered, "answers");
    if (matchups_compares(matchups))
        add_matrix(page, matchups);
    else
        add_tiles(page, matchups);
}

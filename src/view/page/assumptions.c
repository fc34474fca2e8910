#include "view/page/assumptions.h"

#include "base/words.h"
#include "view/page/grid.h"
#include "view/page/html.h"

enum { LINES_MAX = 100, LINE_BYTES_MAX = 1000, ENEMIES_MAX = 300 };

static const struct {
    const char *heading, *class;
} headings[PREMISE_COUNT] = {
    [PREMISE_WARNINGS] = {"Warnings", "warnings"}, [PREMISE_SETTINGS] = {"Settings", "formulas"},
    [PREMISE_FORMULAS] = {"Formulas", "formulas"}, [PREMISE_FILTERS] = {"Only where", "formulas"},
    [PREMISE_COLUMNS] = {"Columns", "columns"},    [PREMISE_NOTES] = {"Notes", "notes"},
};

static void add_lines(struct text *page, enum premise premise, struct span lines) {
    int64_t count = 0;
    text_printf(page, "<dt>%s<dd class=%s><ul>", headings[premise].heading,
                headings[premise].class);
    while (lines.length != 0) {
        struct span line = take_until(&lines, '\n');
        if (count++ >= LINES_MAX)
            continue;
        text_add(page, "<li>");
        html_add(page, line, LINE_BYTES_MAX);
    }
    text_add(page, "</ul>\n");
    html_left_out(page, LINES_MAX, count, "lines");
}

static void add_enemies(struct text *page, const struct grid *grid) {
    text_add(page, "<dt>Enemies<dd class=enemies><ul>");
    for (int i = 0; i < grid->enemy_count && i < ENEMIES_MAX; i++) {
        const struct grid_enemy *enemy = &grid->enemies[i];
        struct span stats = grid_name(grid, enemy->stats);
        text_add(page, "<li><b>");
        text_add_span(page, grid_name(grid, enemy->name));
        text_add(page, "</b> ");
        text_add_span(page, stats.length != 0 ? stats : span_of("could not be read"));
        text_add(page, enemy->stats_differ ? " (differs from kit to kit)\n" : "\n");
    }
    text_add(page, "</ul>\n");
    html_left_out(page, ENEMIES_MAX, grid->enemy_count, "enemies");
}

void assumptions_write(struct text *page, const struct assumptions *assumptions,
                       const struct grid *grid) {
    text_add(page, "<h2 id=assumed>What was assumed</h2><p>The proofs hold for the game that is "
                   "described here. The enemy does not act: it deals no damage, so a best plan may "
                   "be one that the hero would not survive.</p>"
                   "<dl class=premises>\n");
    for (enum premise premise = 0; premise <= PREMISE_NOTES; premise++)
        if (assumptions->lines[premise].length != 0)
            add_lines(page, premise, assumptions->lines[premise]);
    if (grid->enemy_count > 0)
        add_enemies(page, grid);
    text_add(page, "</dl>\n");
}

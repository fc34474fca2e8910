#include "view/page/heat.h"

#include "view/page/html.h"
#include "view/phrases.h"

#include <stdlib.h>

/* Shade 0 is the best kit against an enemy. Shade i is at most BEHIND[i] percent behind it, and the
 * last is further still. Tiles use every shade but 0. */
static const int BEHIND[] = {0, 10, 25, 50, 100};
enum { SHADES = 6 };

static struct span name_of(const struct heat *heat, struct heat_name name) {
    return span_cut(text_span(&heat->names), name.start, name.end);
}

static struct heat_name keep_name(struct heat *heat, struct span name) {
    size_t start = heat->names.length;
    text_add_span(&heat->names, name);
    return (struct heat_name){start, heat->names.length};
}

/* HEAT_KITS_MAX if there is no room for another. */
static int kit_index(struct heat *heat, struct span name) {
    if (name.length == 0)
        return -1;
    for (int i = 0; i < heat->kit_count; i++)
        if (span_equal(name_of(heat, heat->kits[i]), name))
            return i;
    if (heat->kit_count == HEAT_KITS_MAX)
        return HEAT_KITS_MAX;
    heat->kits[heat->kit_count] = keep_name(heat, name);
    return heat->kit_count++;
}

void heat_add(struct heat *heat, const struct entry *entry, int card) {
    bool new_enemy =
        heat->cell_count == 0 || entry->file != heat->file || entry->line != heat->line;
    heat->offered++;
    /* An enemy is kept with all its kits or not at all. */
    heat->full |= heat->cell_count + (new_enemy ? HEAT_KITS_MAX : 1) > HEAT_CELLS_MAX;
    int kit = heat->full ? HEAT_KITS_MAX : kit_index(heat, entry->parts[PART_KIT]);
    if (kit == HEAT_KITS_MAX)
        return;
    struct heat_cell *cell = &heat->cells[heat->cell_count++];
    *cell = (struct heat_cell){.finding = entry->finding, .kit = kit, .card = card};
    cell->enemy = new_enemy ? keep_name(heat, entry->parts[PART_NAME]) : cell[-1].enemy;
    heat->enemy_count += new_enemy;
    if (finding_has_answer(cell->finding))
        heat->kinds |= 1U << cell->finding.kind;
    heat->file = entry->file;
    heat->line = entry->line;
}

/* Opens the element, and leaves it open. */
static void add_cell(struct text *page, const char *element, const struct heat_cell *cell) {
    struct finding finding = cell->finding;
    text_printf(page, "<%s class=\"", element);
    if (finding_has_answer(finding))
        text_printf(page, "h%d%s", cell->shade,
                    finding.status == STATUS_FEASIBLE ? " feasible" : "");
    else
        text_add(page, status_name(finding.status));
    text_add(page, finding.missed ? " missed\">" : "\">");
    if (cell->card != 0)
        text_printf(page, "<a href=#s%d>", cell->card);
}

static void end_cell(struct text *page, const struct heat_cell *cell) {
    finding_add(page, cell->finding);
    text_add(page, cell->card != 0 ? "</a>" : "");
}

/* Ends a key with the marks that this map has. */
static void add_marks(struct text *page, const struct heat *heat) {
    bool unproven = false;
    bool missed = false;
    for (int i = 0; i < heat->cell_count; i++) {
        unproven |= heat->cells[i].finding.status == STATUS_FEASIBLE;
        missed |= heat->cells[i].finding.missed;
    }
    if (unproven)
        text_add(page, "<li class=feasible>&le; or &ge; not proven best");
    if (missed)
        text_add(page, "<li class=missed>not as expected");
    text_add(page, "</ul>\n");
}

/* ---- Kits by enemies ---- */

/* What all the answers measure; NULL if they are of several kinds. */
static const char *sole_measure(const struct heat *heat) {
    for (int kind = 0; kind < KIND_COUNT; kind++)
        if (heat->kinds == 1U << kind)
            return phrase_measure((enum kind)kind);
    return NULL;
}

static int shade_behind(decimal answer, decimal best) {
    double gap = (double)(answer > best ? answer - best : best - answer);
    int shade = 0;
    while (shade < SHADES - 1 && gap * 100 > (double)best * BEHIND[shade])
        shade++;
    return shade;
}

/* Returns the cell with the best answer, or NULL if none has one. */
static const struct heat_cell *shade_enemy(struct heat_cell *cells, int count) {
    const struct heat_cell *best = NULL;
    for (int i = 0; i < count; i++) {
        struct finding finding = cells[i].finding;
        if (finding_has_answer(finding) &&
            (!best || shortfall(finding.kind, finding.answer, best->finding.answer) < 0))
            best = &cells[i];
    }
    for (int i = 0; i < count && best; i++)
        cells[i].shade = shade_behind(cells[i].finding.answer, best->finding.answer);
    return best;
}

/* `wins` counts, per kit, the enemies against which none does better. */
static void add_enemy(struct text *page, const struct heat *heat, struct heat_cell *cells,
                      int count, int *wins) {
    const struct heat_cell *best = shade_enemy(cells, count);
    const struct heat_cell *of_kit[HEAT_KITS_MAX] = {0};
    for (int i = 0; i < count; i++)
        if (cells[i].kit >= 0)
            of_kit[cells[i].kit] = &cells[i];
    text_add(page, "<tr><th scope=row>");
    text_add_span(page, name_of(heat, cells->enemy));
    if (best && !sole_measure(heat))
        text_printf(page, " <small>%s</small>", phrase_measure(best->finding.kind));
    for (int kit = 0; kit < heat->kit_count; kit++) {
        const struct heat_cell *cell = cells->kit < 0 ? cells : of_kit[kit];
        if (!cell) {
            text_add(page, "<td>");
            continue;
        }
        add_cell(page, "td", cell);
        end_cell(page, cell);
        wins[kit] += finding_has_answer(cell->finding) && cell->shade == 0;
    }
    text_add_char(page, '\n');
}

static void add_matrix(struct text *page, struct heat *heat) {
    if (sole_measure(heat))
        text_printf(page, "<p>The numbers are %s. ", sole_measure(heat));
    else
        text_add(page, "<p>");
    text_add(page, "The colour says how far each kit is behind the best against that enemy.</p>"
                   "<ul class=key><li class=h0>best");
    for (int shade = 1; shade < SHADES - 1; shade++)
        text_printf(page, "<li class=h%d>up to %d%%", shade, BEHIND[shade]);
    text_printf(page, "<li class=h%d>more", SHADES - 1);
    add_marks(page, heat);
    text_add(page, "<div class=scroll tabindex=0><table class=heat><thead><tr><th scope=col>Enemy");
    for (int kit = 0; kit < heat->kit_count; kit++) {
        text_add(page, "<th scope=col>");
        text_add_span(page, name_of(heat, heat->kits[kit]));
    }
    text_add(page, "<tbody>\n");
    int wins[HEAT_KITS_MAX] = {0};
    for (int from = 0, to = 0; from < heat->cell_count; from = to) {
        while (to < heat->cell_count &&
               heat->cells[to].enemy.start == heat->cells[from].enemy.start)
            to++;
        add_enemy(page, heat, heat->cells + from, to - from, wins);
    }
    text_add(page, "<tfoot><tr><th scope=row>Best against");
    for (int kit = 0; kit < heat->kit_count; kit++)
        text_printf(page, "<td>%d of %d", wins[kit], heat->enemy_count);
    text_add(page, "</table></div>\n");
}

/* ---- Tiles ---- */

/* Rows that are errors have no kind, and form a last group. */
static int group_of(const struct heat_cell *cell) {
    return cell->finding.status == STATUS_ERROR ? KIND_COUNT : (int)cell->finding.kind;
}

static int by_answer(const void *left, const void *right) {
    decimal a = (*(struct heat_cell *const *)left)->finding.answer;
    decimal b = (*(struct heat_cell *const *)right)->finding.answer;
    return (a > b) - (a < b);
}

/* Shades by rank, so that one vast answer does not wash out the rest. Equal answers share one. */
static void shade_group(struct heat *heat, int group, struct heat_cell **sorted) {
    int count = 0;
    for (int i = 0; i < heat->cell_count; i++)
        if (group_of(&heat->cells[i]) == group && finding_has_answer(heat->cells[i].finding))
            sorted[count++] = &heat->cells[i];
    qsort((void *)sorted, (size_t)count, sizeof(struct heat_cell *), by_answer);
    for (int i = 0, rank = 0; i < count; i++) {
        if (sorted[i]->finding.answer != sorted[rank]->finding.answer)
            rank = i;
        sorted[i]->shade = 1 + rank * (SHADES - 1) / count;
    }
}

static void add_tile(struct text *page, const struct heat *heat, const struct heat_cell *cell) {
    add_cell(page, "li", cell);
    text_add(page, "<small>");
    if (cell->kit >= 0) {
        text_add_span(page, name_of(heat, heat->kits[cell->kit]));
        text_add(page, " vs ");
    }
    text_add_span(page, name_of(heat, cell->enemy));
    text_add(page, "</small>");
    end_cell(page, cell);
    text_add_char(page, '\n');
}

static void add_group(struct text *page, const struct heat *heat, int group) {
    int count = 0;
    for (int i = 0; i < heat->cell_count; i++)
        count += group_of(&heat->cells[i]) == group;
    if (count == 0)
        return;
    if (group == KIND_COUNT)
        text_add(page, "<h3>errors <small>");
    else
        text_printf(page, "<h3>%s <small>%s, ", kind_name((enum kind)group),
                    phrase_measure((enum kind)group));
    phrase_count(page, count, "row");
    text_add(page, "</small></h3><ul class=\"tiles scroll\" tabindex=0>\n");
    for (int i = 0; i < heat->cell_count; i++)
        if (group_of(&heat->cells[i]) == group)
            add_tile(page, heat, &heat->cells[i]);
    text_add(page, "</ul>\n");
}

static void add_tiles(struct text *page, struct heat *heat) {
    struct heat_cell **sorted =
        (struct heat_cell **)calloc(HEAT_CELLS_MAX, sizeof(struct heat_cell *));
    if (!sorted) {
        page->failed = true;
        return;
    }
    text_add(page, "<p>The colour ranks each answer among those of its kind.</p><ul class=key>"
                   "<li class=h1>lowest<li class=h2>low<li class=h3>middle<li class=h4>high"
                   "<li class=h5>highest");
    add_marks(page, heat);
    for (int group = 0; group <= KIND_COUNT; group++) {
        shade_group(heat, group, sorted);
        add_group(page, heat, group);
    }
    free((void *)sorted);
}

void heat_write(struct text *page, struct heat *heat) {
    bool compares = heat->kit_count > 1 && heat->cell_count > heat->enemy_count;
    bool mostly_empty = heat->kit_count * heat->enemy_count > 2 * HEAT_CELLS_MAX;
    html_left_out(page, heat->cell_count, heat->offered, "answers");
    if (compares && !mostly_empty)
        add_matrix(page, heat);
    else
        add_tiles(page, heat);
    page->failed |= heat->names.failed;
}

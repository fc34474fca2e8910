#include "sheet/xlsx/grid_sheet.h"

#include <stdlib.h>

bool grid_sheet_open(struct grid_sheet *grid, struct palette *palette,
                     const struct grid_style *style) {
    grid->style = style;
    if (!out_sheet_open(&grid->sheet, palette, "Grid", style->keys + style->kits))
        return false;
    for (int i = 0; i < grid->sheet.columns; i++)
        if (!out_sheet_put(&grid->sheet, i, style->names[i], TONE_HEADER))
            return false;
    grid->sheet.hidden[0] = style->hides_label;
    grid->sheet.rows++;
    return true;
}

static int compare_places(const void *left, const void *right) {
    const struct grid_entry *a = left;
    const struct grid_entry *b = right;
    return a->point != b->point ? (a->point < b->point ? -1 : 1) : a->kit - b->kit;
}

/* Most answers are proven, so only the others take a colour. */
static bool put_entry(struct grid_sheet *grid, const struct grid_entry *entry, bool starts_row) {
    if (starts_row && entry->hidden && !out_sheet_hide_row(&grid->sheet))
        return false;
    for (int i = 0; starts_row && i < grid->style->keys; i++)
        if (!out_sheet_put(&grid->sheet, i, entry->keys[i], TONE_PLAIN))
            return false;
    enum tone tone = tone_of(entry->status);
    return out_sheet_put(&grid->sheet, grid->style->keys + entry->kit,
                         entry->answer.length != 0 ? entry->answer : entry->status,
                         tone == TONE_GOOD ? TONE_PLAIN : tone);
}

static bool put_rows(struct grid_sheet *grid) {
    struct grid_entry *entries = grid->entries.items;
    size_t count = grid->entries.count;
    if (count > 0)
        qsort(entries, count, sizeof *entries, compare_places);
    for (size_t i = 0; i < count; i++) {
        int64_t point = entries[i].point;
        if (!put_entry(grid, &entries[i], i == 0 || entries[i - 1].point != point))
            return false;
        grid->sheet.rows += i + 1 == count || entries[i + 1].point != point;
    }
    grid->entries.count = 0;
    results_clear(&grid->cells);
    return true;
}

bool grid_sheet_add(struct grid_sheet *grid, const struct grid_entry *entry) {
    const struct grid_entry *first = grid->entries.items;
    if (grid->entries.count != 0 && (first->table != entry->table || first->line != entry->line) &&
        !put_rows(grid))
        return false;
    struct grid_entry copy = grid_entry_keep(&grid->cells, grid->style, *entry);
    array_add(&grid->entries, &copy, sizeof copy);
    return (!grid->entries.failed && !grid->cells.text.failed) ||
           fail_for_memory(grid->sheet.palette->diagnostic);
}

bool grid_sheet_finish(struct grid_sheet *grid) {
    return put_rows(grid) && out_sheet_finish(&grid->sheet, grid->style->keys);
}

void grid_sheet_free(struct grid_sheet *grid) {
    array_free(&grid->entries);
    results_free(&grid->cells);
}

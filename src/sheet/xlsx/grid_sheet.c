#include "sheet/xlsx/grid_sheet.h"

#include "sheet/xlsx/packed.h"

#include <stdlib.h>

struct entry {
    struct grid_place place;
    size_t cells; /* an offset */
};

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
    const struct grid_place *a = left;
    const struct grid_place *b = right;
    return a->point != b->point ? (a->point < b->point ? -1 : 1) : a->kit - b->kit;
}

/* Most answers are proven, so only the others take a colour. */
static bool put_entry(struct grid_sheet *grid, const struct entry *entry, bool starts_row) {
    struct span rest = span_from(text_span(&grid->cells), entry->cells);
    if (starts_row && entry->place.hidden && !out_sheet_hide_row(&grid->sheet))
        return false;
    for (int i = 0; i < grid->style->keys; i++) {
        struct span key = unpack_cell(&rest);
        if (starts_row && !out_sheet_put(&grid->sheet, i, key, TONE_PLAIN))
            return false;
    }
    struct span answer = unpack_cell(&rest);
    struct span status = unpack_cell(&rest);
    enum tone tone = tone_of(status);
    return out_sheet_put(&grid->sheet, grid->style->keys + entry->place.kit,
                         answer.length != 0 ? answer : status,
                         tone == TONE_GOOD ? TONE_PLAIN : tone);
}

static bool put_rows(struct grid_sheet *grid) {
    struct entry *entries = (void *)grid->entries.bytes;
    size_t count = grid->entries.length / sizeof *entries;
    if (count > 0)
        qsort(entries, count, sizeof *entries, compare_places);
    for (size_t i = 0; i < count; i++) {
        int64_t point = entries[i].place.point;
        if (!put_entry(grid, &entries[i], i == 0 || entries[i - 1].place.point != point))
            return false;
        grid->sheet.rows += i + 1 == count || entries[i + 1].place.point != point;
    }
    grid->entries.length = grid->cells.length = 0;
    return true;
}

bool grid_sheet_add(struct grid_sheet *grid, struct span *rest) {
    struct entry entry;
    memcpy(&entry.place, unpack_cell(rest).bytes, sizeof entry.place);
    const struct entry *first = (const void *)grid->entries.bytes;
    if (grid->entries.length != 0 &&
        (first->place.table != entry.place.table || first->place.line != entry.place.line) &&
        !put_rows(grid))
        return false;
    entry.cells = grid->cells.length;
    text_add_span(&grid->entries, (struct span){(const char *)&entry, sizeof entry});
    for (int i = 0; i < grid->style->keys + 2; i++)
        pack_cell(&grid->cells, unpack_cell(rest));
    return (!grid->entries.failed && !grid->cells.failed) ||
           fail_for_memory(grid->sheet.palette->diagnostic);
}

bool grid_sheet_finish(struct grid_sheet *grid) {
    return put_rows(grid) && out_sheet_finish(&grid->sheet, grid->style->keys);
}

void grid_sheet_free(struct grid_sheet *grid) {
    text_free(&grid->entries);
    text_free(&grid->cells);
}

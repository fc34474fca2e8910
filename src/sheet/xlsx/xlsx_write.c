/* Writes a workbook: the results, and the grid of kits by enemies. */
#include "sheet/format.h"
#include "sheet/writer.h"
#include "sheet/xlsx/out_package.h"
#include "sheet/xlsx/out_sheet.h"

#include <stdlib.h>

/* A workbook's second sheet: the answers again, with a row for each enemy and a column for each
 * kit. The jobs of one enemy come kit by kit, so they are held until the next enemy's begin. */

struct grid_sheet {
    const struct grid_style *style;
    struct out_sheet sheet;
    struct array entries; /* the present enemy's grid_entries */
    struct results cells; /* theirs */
};

static bool grid_sheet_open(struct grid_sheet *grid, struct palette *palette,
                            const struct grid_style *style) {
    grid->style = style;
    if (!out_sheet_open(&grid->sheet, palette, "Grid", style->keys + style->kits) ||
        !out_sheet_add_row(&grid->sheet, false))
        return false;
    for (int i = 0; i < grid->sheet.columns; i++)
        out_sheet_put(&grid->sheet, i, style->names[i], COLOUR_HEADER);
    grid->sheet.hidden[0] = style->hides_label;
    return true;
}

static int compare_places(const void *left, const void *right) {
    const struct grid_entry *a = left;
    const struct grid_entry *b = right;
    return a->point != b->point ? (a->point < b->point ? -1 : 1) : a->kit - b->kit;
}

static bool start_row(struct grid_sheet *grid, const struct grid_entry *entry) {
    if (!out_sheet_add_row(&grid->sheet, entry->hidden))
        return false;
    for (int i = 0; i < grid->style->keys; i++)
        out_sheet_put(&grid->sheet, i, entry->keys[i], COLOUR_PLAIN);
    return true;
}

/* Most answers are proven, so only the others take a colour. */
static void put_entry(struct grid_sheet *grid, const struct grid_entry *entry) {
    enum cell_colour colour = colour_of(entry->status);
    out_sheet_put(&grid->sheet, grid->style->keys + entry->kit,
                  entry->answer.length != 0 ? entry->answer : entry->status,
                  colour == COLOUR_GOOD ? COLOUR_PLAIN : colour);
}

static bool put_rows(struct grid_sheet *grid) {
    struct grid_entry *entries = grid->entries.items;
    size_t count = grid->entries.count;
    if (count > 0)
        qsort(entries, count, sizeof *entries, compare_places);
    for (size_t i = 0; i < count; i++) {
        /* A cell is written once, so an entry for one that is filled begins another row. */
        bool continues = i > 0 && entries[i - 1].point == entries[i].point &&
                         entries[i - 1].kit < entries[i].kit;
        if (!continues && !start_row(grid, &entries[i]))
            return false;
        put_entry(grid, &entries[i]);
    }
    grid->entries.count = 0;
    results_clear(&grid->cells);
    return true;
}

static bool grid_sheet_add(struct grid_sheet *grid, const struct grid_entry *entry) {
    const struct grid_entry *first = grid->entries.items;
    if (grid->entries.count != 0 && (first->table != entry->table || first->line != entry->line) &&
        !put_rows(grid))
        return false;
    struct grid_entry copy = grid_entry_keep(&grid->cells, grid->style, *entry);
    array_add(&grid->entries, &copy, sizeof copy);
    return (!grid->entries.failed && !grid->cells.text.failed) ||
           fail_for_memory(grid->sheet.palette->diagnostic);
}

static bool grid_sheet_finish(struct grid_sheet *grid) {
    return put_rows(grid) && out_sheet_finish(&grid->sheet, grid->style->keys);
}

static void grid_sheet_free(struct grid_sheet *grid) {
    out_sheet_free(&grid->sheet);
    array_free(&grid->entries);
    results_free(&grid->cells);
}

#define RESULTS "Results"

struct workbook_writer {
    struct palette palette;
    struct out_sheet sheet;
    struct grid_sheet grid;
    bool coloured[XLSX_COLUMNS];
};

static bool holds_status(struct span heading) {
    return span_ends(heading, "status") || span_ends(heading, "verdict") ||
           span_is(heading, "difference");
}

static bool open_book(struct workbook_writer *book, const struct style *style,
                      struct diagnostic *diagnostic) {
    book->palette.mark = style->mark;
    book->palette.diagnostic = diagnostic;
    if (!out_sheet_open(&book->sheet, &book->palette, RESULTS, style->count))
        return false;
    for (int i = 0; i < style->count; i++) {
        const struct heading *heading = &style->headings[i];
        book->coloured[i] = holds_status(heading->name);
        book->sheet.quantities[i] = heading->numeric || heading->quantity;
        book->sheet.hidden[i] = heading->hidden;
    }
    return !style->grid || grid_sheet_open(&book->grid, &book->palette, style->grid);
}

static bool blame_output(struct writer *writer) {
    return diagnostic_at(&writer->diagnostic, output_name(&writer->output), 0);
}

static bool start_workbook(struct writer *writer) {
    if (writer->output.terminal)
        return fail(&writer->diagnostic,
                    "a workbook cannot be shown on a terminal; give -o FILE.xlsx");
    struct workbook_writer *book = calloc(1, sizeof *book);
    if (!book)
        return fail_for_memory(&writer->diagnostic);
    writer->state = book;
    return open_book(book, &writer->style, &writer->diagnostic) || blame_output(writer);
}

static void note_lost_cell(struct writer *writer, int column) {
    const struct workbook_writer *book = writer->state;
    struct span heading = writer->style.headings[column].name;
    if (span_is(heading, "plan") || span_ends(heading, "result_plan"))
        return;
    if (writer->lost_cells++ == 0)
        writer->first_lost = cell_reference(RESULTS, column, book->sheet.rows);
}

static bool add_row(struct writer *writer, const struct out_row *row) {
    struct workbook_writer *book = writer->state;
    if (!out_sheet_add_row(&book->sheet, row->hidden))
        return false;
    for (int i = 0; i < book->sheet.columns; i++) {
        struct span cell = row->cells[i];
        enum cell_colour colour = COLOUR_PLAIN;
        if (row->is_header)
            colour = COLOUR_HEADER;
        else if (book->coloured[i])
            colour = colour_of(cell);
        int64_t replaced = book->palette.replaced;
        out_sheet_put(&book->sheet, i, cell, colour);
        if (book->palette.replaced > replaced)
            note_lost_cell(writer, i);
    }
    return !row->grid_entry || grid_sheet_add(&book->grid, row->grid_entry);
}

static bool add_rows(struct writer *writer, const struct results *rows) {
    for (size_t i = 0; i < rows->values.count; i++)
        if (!add_row(writer, results_get(rows, i)))
            return blame_output(writer);
    return true;
}

static bool finish_workbook(struct writer *writer) {
    struct workbook_writer *book = writer->state;
    if (!out_sheet_finish(&book->sheet, 0) || (book->grid.style && !grid_sheet_finish(&book->grid)))
        return blame_output(writer);
    struct out_sheet *sheets[] = {&book->sheet, &book->grid.sheet};
    return out_package_write(&writer->output, sheets, book->grid.style ? 2 : 1,
                             &writer->diagnostic);
}

static void close_workbook(struct writer *writer) {
    struct workbook_writer *book = writer->state;
    out_sheet_free(&book->sheet);
    grid_sheet_free(&book->grid);
    free(book);
}

const struct record_sink xlsx_sink = {start_workbook, add_rows, finish_workbook, close_workbook};

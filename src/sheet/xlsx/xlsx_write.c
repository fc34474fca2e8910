/* Writes a workbook: the results, and the grid of kits by enemies. */
#include "sheet/format.h"
#include "sheet/spool.h"
#include "sheet/writer.h"
#include "sheet/xlsx/out_sheet.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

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
    if (!out_sheet_open(&grid->sheet, palette, "Grid", style->keys + style->kits))
        return false;
    for (int i = 0; i < grid->sheet.columns; i++)
        if (!out_sheet_put(&grid->sheet, i, style->names[i], COLOUR_HEADER))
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
        if (!out_sheet_put(&grid->sheet, i, entry->keys[i], COLOUR_PLAIN))
            return false;
    enum cell_colour colour = colour_of(entry->status);
    return out_sheet_put(&grid->sheet, grid->style->keys + entry->kit,
                         entry->answer.length != 0 ? entry->answer : entry->status,
                         colour == COLOUR_GOOD ? COLOUR_PLAIN : colour);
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
    array_free(&grid->entries);
    results_free(&grid->cells);
}

/* 2000-01-01. The present time would make each run's bytes differ. */
enum { CREATED = 946684800 };

#define RESULTS "Results"

struct workbook_writer {
    int spool; /* libxlsxwriter must seek in its file, which a pipe does not allow */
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
    char path[32];
    char folder[PATH_MAX];
    (void)snprintf(path, sizeof path, "/dev/fd/%d", book->spool);
    (void)snprintf(folder, sizeof folder, "%s", spool_folder());
    lxw_workbook *workbook =
        workbook_new_opt(path, &(lxw_workbook_options){.constant_memory = true, .tmpdir = folder});
    book->palette =
        (struct palette){.workbook = workbook, .mark = style->mark, .diagnostic = diagnostic};
    if (!workbook || workbook_set_properties(workbook, &(lxw_doc_properties){.created = CREATED}))
        return fail_for_memory(diagnostic);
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
    book->spool = spool_open(&writer->diagnostic);
    return (book->spool >= 0 && open_book(book, &writer->style, &writer->diagnostic)) ||
           blame_output(writer);
}

static void note_lost_cell(struct writer *writer, int column) {
    const struct workbook_writer *book = writer->state;
    struct span heading = writer->style.headings[column].name;
    if (span_is(heading, "plan") || span_ends(heading, "result_plan"))
        return;
    if (writer->lost_cells++ == 0)
        writer->first_lost = cell_reference(RESULTS, column, book->sheet.rows + 1);
}

static bool add_row(struct writer *writer, const struct out_row *row) {
    struct workbook_writer *book = writer->state;
    if (row->hidden && !out_sheet_hide_row(&book->sheet))
        return false;
    for (int i = 0; i < book->sheet.columns; i++) {
        struct span cell = row->cells[i];
        enum cell_colour colour = COLOUR_PLAIN;
        if (row->is_header)
            colour = COLOUR_HEADER;
        else if (book->coloured[i])
            colour = colour_of(cell);
        int64_t replaced = book->palette.replaced;
        if (!out_sheet_put(&book->sheet, i, cell, colour))
            return false;
        if (book->palette.replaced > replaced)
            note_lost_cell(writer, i);
    }
    book->sheet.rows++;
    return !row->grid_entry || grid_sheet_add(&book->grid, row->grid_entry);
}

static bool add_rows(struct writer *writer, const struct results *rows) {
    for (size_t i = 0; i < rows->values.count; i++)
        if (!add_row(writer, results_get(rows, i)))
            return blame_output(writer);
    return true;
}

static bool count_cell(void *count, const char *name, const char **attributes) {
    (void)attributes;
    *(int64_t *)count += strcmp(name, "c") == 0;
    return true;
}

/* libxlsxwriter does not check its writes to temporary files. On a full disk it reports success,
 * for a valid archive whose sheet is cut short. */
static bool reads_back(const struct workbook_writer *book) {
    struct diagnostic ignored;
    struct package package = {.trusted = true, .diagnostic = &ignored};
    struct part part;
    int64_t cells = 0;
    bool whole = package_open(&package, book->spool);
    for (zip_int64_t i = 0; whole && i < zip_get_num_entries(package.zip, 0); i++)
        whole = part_parse_whole(&part, &package, zip_get_name(package.zip, (zip_uint64_t)i, 0),
                                 (struct part_hooks){.open = count_cell}, &cells);
    package_close(&package);
    return whole && cells == book->palette.cells;
}

static bool close_book(struct workbook_writer *book) {
    if (!out_sheet_finish(&book->sheet, 0) || (book->grid.style && !grid_sheet_finish(&book->grid)))
        return false;
    lxw_error error = workbook_close(book->palette.workbook);
    book->palette.workbook = NULL;
    return (error == LXW_NO_ERROR && reads_back(book)) ||
           fail(book->palette.diagnostic,
                "cannot write: the workbook came out incomplete; make room in the temporary folder "
                "%s, or name another in TMPDIR",
                spool_folder());
}

static bool finish_workbook(struct writer *writer) {
    struct workbook_writer *book = writer->state;
    if (!close_book(book))
        return blame_output(writer);
    char bytes[64 << 10];
    ssize_t count;
    for (off_t at = 0; (count = pread(book->spool, bytes, sizeof bytes, at)) > 0; at += count)
        if (!output_write(&writer->output, &(struct text){.bytes = bytes, .length = (size_t)count},
                          &writer->diagnostic))
            return false;
    return count == 0 || spool_fail(&writer->diagnostic);
}

static void close_workbook(struct writer *writer) {
    struct workbook_writer *book = writer->state;
    if (book->palette.workbook)
        lxw_workbook_free(book->palette.workbook);
    if (book->spool >= 0)
        close(book->spool);
    text_free(&book->palette.string);
    grid_sheet_free(&book->grid);
    free(book);
}

const struct record_sink xlsx_sink = {start_workbook, add_rows, finish_workbook, close_workbook};

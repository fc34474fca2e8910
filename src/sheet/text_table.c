/* The `table` format: rows aligned in columns. */
#include "sheet/writer.h"

#include "base/display.h"

#include <stdlib.h>

/* A cell wider than PADDED_MAX is shown whole, but the other rows are not padded to match it. */
enum { HELD_ROWS = 1000, HELD_BYTES = 4 << 20, PADDED_MAX = 60, GAP = 2 };

struct table {
    const struct style *style;
    struct results held; /* the first rows, as out_rows */
    bool released;       /* those have been written, and no more are held */
    struct text ready;
    size_t widths[];
};

static void measure(struct table *table, const struct out_row *row) {
    for (int i = 0; i < table->style->count; i++) {
        size_t width = display_width(row->cells[i]);
        if (width > table->widths[i])
            table->widths[i] = width < PADDED_MAX ? width : PADDED_MAX;
    }
}

static void add_rule(const struct table *table, struct text *text) {
    for (int i = 0; i < table->style->count; i++) {
        text_repeat(text, ' ', i > 0 ? GAP : 0);
        text_repeat(text, '-', table->widths[i]);
    }
    text_add_char(text, '\n');
}

static void add_aligned(struct table *table, const struct out_row *row, struct text *text) {
    size_t owed = 0; /* spaces, written only if a cell follows them */
    for (int i = 0; i < table->style->count; i++) {
        struct span cell = row->cells[i];
        size_t width = display_width(cell);
        size_t padding = width < table->widths[i] ? table->widths[i] - width : 0;
        bool to_the_right = table->style->headings[i].numeric;
        owed += to_the_right ? padding : 0;
        if (cell.length != 0) {
            text_repeat(text, ' ', owed);
            display_add(text, cell);
            owed = 0;
        }
        owed += GAP + (to_the_right ? 0 : padding);
    }
    text_add_char(text, '\n');
    if (row->is_header)
        add_rule(table, text);
}

static void release_held(struct table *table, struct text *text) {
    for (size_t i = 0; i < table->held.values.count; i++)
        add_aligned(table, results_get(&table->held, i), text);
    text->failed |= table->held.text.failed;
    results_free(&table->held);
    table->released = true;
}

static void add_row(struct table *table, const struct out_row *row, struct text *text) {
    measure(table, row);
    if (table->released) {
        add_aligned(table, row, text);
        return;
    }
    struct out_row copy = {results_keep_cells(&table->held, row->cells, NULL, table->style->count),
                           .is_header = row->is_header};
    results_add(&table->held, &copy, sizeof copy);
    if (table->held.values.count == HELD_ROWS || results_size(&table->held) > HELD_BYTES)
        release_held(table, text);
}

static bool start_table(struct writer *writer) {
    struct table *table = calloc(1, sizeof *table + (size_t)writer->style.count * sizeof(size_t));
    if (!table)
        return fail_for_memory(&writer->diagnostic);
    table->style = &writer->style;
    writer->state = table;
    return true;
}

static bool add_rows(struct writer *writer, const struct results *rows) {
    struct table *table = writer->state;
    table->ready.length = 0;
    for (size_t i = 0; i < rows->values.count; i++)
        add_row(table, results_get(rows, i), &table->ready);
    return output_write(&writer->output, &table->ready, &writer->diagnostic);
}

static bool finish_table(struct writer *writer) {
    struct table *table = writer->state;
    table->ready.length = 0;
    release_held(table, &table->ready);
    return output_write(&writer->output, &table->ready, &writer->diagnostic);
}

/* After a failure, standard output still gets the rows that came before it, as in other formats. */
static void close_table(struct writer *writer) {
    struct table *table = writer->state;
    if (table->held.values.count != 0)
        finish_table(writer);
    results_free(&table->held);
    text_free(&table->ready);
    free(table);
}

const struct record_sink text_table_sink = {start_table, add_rows, finish_table, close_table};

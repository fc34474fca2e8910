#include "sheet/text_table.h"

#include "base/display.h"
#include "base/words.h"

#include <stdlib.h>

/* A cell wider than PADDED_MAX is shown whole, but the other rows are not padded to match it. */
enum { HELD_ROWS = 1000, HELD_BYTES = 4 << 20, PADDED_MAX = 60, GAP = 2 };

struct table {
    const struct style *style;
    bool rule_due; /* the first row is a header, and is to be underlined */
    struct text held, ready;
    int64_t rows;
    size_t widths[];
};

static void measure(struct table *table, struct span row) {
    for (int i = 0; i < table->style->count; i++) {
        size_t width = display_width(take_until(&row, '\t'));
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

static void add_aligned(struct table *table, struct span row, struct text *text) {
    size_t owed = 0; /* spaces, written only if a cell follows them */
    for (int i = 0; i < table->style->count; i++) {
        struct span cell = take_until(&row, '\t');
        size_t width = display_width(cell);
        size_t padding = width < table->widths[i] ? table->widths[i] - width : 0;
        bool to_the_right = table->style->headings[i].numeric;
        owed += to_the_right ? padding : 0;
        if (cell.length != 0) {
            text_repeat(text, ' ', owed);
            text_add_span(text, cell);
            owed = 0;
        }
        owed += GAP + (to_the_right ? 0 : padding);
    }
    text_add_char(text, '\n');
    if (table->rule_due)
        add_rule(table, text);
    table->rule_due = false;
}

static void release_held(struct table *table, struct text *text) {
    for (struct span rows = text_span(&table->held); rows.length != 0;)
        add_aligned(table, take_until(&rows, '\n'), text);
    text->failed |= table->held.failed;
    text_free(&table->held);
}

static void align_rows(struct table *table, struct span rows, struct text *text) {
    while (rows.length != 0) {
        struct span row = take_until(&rows, '\n');
        measure(table, row);
        if (table->rows >= HELD_ROWS) {
            add_aligned(table, row, text);
            continue;
        }
        text_add_span(&table->held, row);
        text_add_char(&table->held, '\n');
        if (++table->rows == HELD_ROWS || table->held.length > HELD_BYTES) {
            table->rows = HELD_ROWS;
            release_held(table, text);
        }
    }
}

static bool start_table(struct writer *writer, bool header) {
    struct table *table = calloc(1, sizeof *table + (size_t)writer->style.count * sizeof(size_t));
    if (!table)
        return fail_for_memory(&writer->diagnostic);
    table->style = &writer->style;
    table->rule_due = header;
    writer->state = table;
    return true;
}

static bool add_rows(struct writer *writer, const struct text *rows) {
    struct table *table = writer->state;
    table->ready.length = 0;
    align_rows(table, text_span(rows), &table->ready);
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
    if (table->held.length != 0)
        finish_table(writer);
    text_free(&table->held);
    text_free(&table->ready);
    free(table);
}

const struct record_sink text_table_sink = {start_table, add_rows, finish_table, close_table};

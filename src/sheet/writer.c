#include "sheet/writer.h"

#include "sheet/choose_columns.h"
#include "sheet/text_table.h"
#include "sheet/xlsx/xlsx_write.h"

enum { PENDING_MAX = 64 << 10 }; /* bytes of rows that writer_row gathers for one write */

void rows_add(struct results *rows, const struct style *style, struct out_row row) {
    if (!format_needs_cells(style->format)) {
        format_row(&rows->text, style, row.cells);
        return;
    }
    row.cells = results_keep_cells(rows, row.cells, style->picks, style->count);
    if (row.grid_entry) {
        struct grid_entry entry = grid_entry_keep(rows, style->grid, *row.grid_entry);
        row.grid_entry = results_keep(rows, &entry, 1, sizeof entry);
    }
    results_add(rows, &row, sizeof row);
}

void writer_open(struct writer *writer, const char *path) {
    *writer = (struct writer){0};
    if (path && strstr(path, ".xlsx:"))
        writer->failed = !fail(&writer->diagnostic,
                               "-o cannot add a sheet to a workbook; name a file of its own");
    else
        writer->failed = !output_open(&writer->output, path, &writer->diagnostic);
}

void writer_choose_columns(struct writer *writer, struct style *style, const char *names) {
    jmp_buf escape;
    writer->arena.escape = &escape;
    if (setjmp(escape))
        writer->failed = !fail_for_memory(&writer->diagnostic);
    else if (!writer->failed)
        writer->failed = !choose_columns(&writer->arena, style, names, &writer->diagnostic);
    writer->arena.escape = NULL;
}

void writer_mark(struct writer *writer) {
    if (writer->failed || writer->marked)
        return;
    writer->marked = true;
    if (writer->started) {
        writer->failed =
            !output_prepend(&writer->output, span_of(BYTE_ORDER_MARK), &writer->diagnostic);
        return;
    }
    struct results mark = {0};
    text_add(&mark.text, BYTE_ORDER_MARK);
    writer_add(writer, &mark);
    results_free(&mark);
}

void writer_add(struct writer *writer, const struct results *rows) {
    if (writer->failed)
        return;
    writer->failed = writer->sink && !rows->text.failed
                         ? !writer->sink->add(writer, rows)
                         : !output_write(&writer->output, &rows->text, &writer->diagnostic);
}

static void pass_rows(struct writer *writer) {
    writer_add(writer, &writer->rows);
    results_clear(&writer->rows);
}

static void add_header(struct writer *writer) {
    const struct style *style = &writer->style;
    if (!writer->sink) {
        format_header(&writer->rows.text, style);
        return;
    }
    struct array names = {0};
    for (int i = 0; i < style->count; i++)
        array_add(&names, &style->headings[i].name, sizeof(struct span));
    struct out_row row = {results_keep_cells(&writer->rows, names.items, NULL, (int)names.count),
                          .is_header = true};
    writer->rows.text.failed |= names.failed;
    results_add(&writer->rows, &row, sizeof row);
    array_free(&names);
}

void writer_start(struct writer *writer, struct style style, bool header) {
    writer->style = style;
    writer->started = true;
    writer->sink = style.format == FORMAT_TABLE  ? &text_table_sink
                   : style.format == FORMAT_XLSX ? &xlsx_sink
                                                 : NULL;
    if (writer->sink && !writer->failed)
        writer->failed = !writer->sink->start(writer);
    if (header)
        add_header(writer);
    pass_rows(writer);
}

void writer_row(struct writer *writer, const struct span *cells) {
    if (!writer->drops_rows)
        rows_add(&writer->rows, &writer->style, (struct out_row){.cells = cells});
    if (results_size(&writer->rows) > PENDING_MAX)
        pass_rows(writer);
}

bool writer_finish(struct writer *writer) {
    pass_rows(writer);
    writer->failed = writer->failed || (writer->sink && !writer->sink->finish(writer)) ||
                     !output_commit(&writer->output, &writer->diagnostic);
    return !writer->failed;
}

void writer_close(struct writer *writer) {
    if (writer->state)
        writer->sink->close(writer);
    writer->state = NULL;
    results_free(&writer->rows);
    arena_free(&writer->arena);
    output_close(&writer->output);
}

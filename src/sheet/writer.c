#include "sheet/writer.h"

#include "base/arena.h"
#include "base/diagnostic.h"
#include "base/words.h"
#include "sheet/format.h"

/* ---- --columns: which columns of a sheet are written, and in what order ---- */

/* A JSON key is tried first, since it alone tells two columns of one name apart. */
static int find_column(struct arena *arena, const struct style *style, struct span name) {
    for (int i = 0; i < style->count; i++)
        if (span_equal(heading_key(&style->headings[i]), name))
            return i;
    struct span wanted = word_key(arena, name);
    int found = -1;
    struct arena_mark mark = arena_mark(arena);
    for (int i = 0; i < style->count && found < 0 && wanted.length != 0; i++) {
        if (span_equal(word_key(arena, style->headings[i].name), wanted))
            found = i;
        arena_release(arena, mark);
    }
    return found;
}

static bool no_such_column(const struct style *style, struct span name,
                           struct diagnostic *diagnostic) {
    enum { SHOWN_MAX = 600 };
    struct text list = {0};
    int shown = 0;
    for (; shown < style->count && list.length < SHOWN_MAX; shown++)
        text_printf(&list, "%s%s", shown > 0 ? ", " : "",
                    quote(heading_key(&style->headings[shown])).text);
    fail(diagnostic, "--columns names %s, but the output has %.*s%s", quote(name).text,
         (int)list.length, text_span(&list).bytes, shown < style->count ? ", and more" : "");
    text_free(&list);
    return false;
}

/* Narrows the style to `names`, a list with commas that is matched as headers are. Its rows still
 * come with all their cells. */
static bool choose_columns(struct arena *arena, struct style *style, const char *names,
                           struct diagnostic *diagnostic) {
    struct heading *headings = ARENA_NEW(arena, struct heading, style->count);
    int *picks = ARENA_NEW(arena, int, style->count);
    bool *taken = ARENA_ZERO(arena, bool, style->count);
    int count = 0;
    struct span rest = span_of(names);
    do {
        struct span name = trim(take_until(&rest, ','));
        int column = find_column(arena, style, name);
        if (column < 0)
            return no_such_column(style, name, diagnostic);
        if (taken[column])
            return fail(diagnostic, "--columns names %s twice", quote(name).text);
        taken[column] = true;
        headings[count] = style->headings[column];
        picks[count++] = column;
    } while (rest.length != 0);
    style->headings = headings;
    style->picks = picks;
    style->count = count;
    return true;
}

/* ---- Writing ---- */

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

static bool names_sheet(const char *path) {
    for (const char *dot = path; (dot = strchr(dot, '.')) != NULL; dot++)
        if (same_word((struct span){dot, strcspn(dot, ":")}, span_of(".xlsx")) && strchr(dot, ':'))
            return true;
    return false;
}

void writer_open(struct writer *writer, const char *path) {
    *writer = (struct writer){0};
    if (path && names_sheet(path))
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

void writer_add_bom(struct writer *writer) {
    if (writer->failed || writer->has_bom)
        return;
    writer->has_bom = true;
    if (writer->started) {
        writer->failed =
            !output_prepend(&writer->output, span_of(BYTE_ORDER_MARK), &writer->diagnostic);
        return;
    }
    struct results bom = {0};
    text_add(&bom.text, BYTE_ORDER_MARK);
    writer_add(writer, &bom);
    results_free(&bom);
}

void writer_add(struct writer *writer, const struct results *rows) {
    if (writer->failed)
        return;
    if (writer->sink && !rows->text.failed)
        writer->failed = !writer->sink->add(writer, rows);
    else
        writer->failed = !output_write(&writer->output, &rows->text, &writer->diagnostic);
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
    if (style.format == FORMAT_TABLE)
        writer->sink = &text_table_sink;
    else if (style.format == FORMAT_XLSX)
        writer->sink = &xlsx_sink;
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

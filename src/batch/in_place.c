#include "batch/in_place.h"

#include "base/words.h"
#include "sheet/atomic_file.h"

#define WHERE_LOSS "the rows that --where drops"

static bool refuse(const char *file, int64_t line, const char *loss,
                   struct diagnostic *diagnostic) {
    fail(diagnostic, "-o would replace this file, and lose %s; write to another file", loss);
    return diagnostic_at(diagnostic, file, line);
}

/* What the options alone would lose of an input whose rows are written back, or NULL. */
static const char *loss_by_options(const struct request *request) {
    if (request->header_only)
        return "its rows to --header-only";
    if (request->no_header)
        return "its header to --no-header-out";
    if (request->shards > 1)
        return "the rows of the other shards";
    if (request->breakpoints)
        return "the rows that --breakpoints leaves out";
    if (!output_replaces_file(request->output))
        return "the rows that are not yet read";
    return NULL;
}

bool in_place_check_request(const struct request *request, bool writes_rows_back,
                            struct diagnostic *diagnostic) {
    static const char all[] = "all that it holds";
    for (const struct option_file *file = request->option_files; file; file = file->next)
        if (output_is_input(request->output, file->path))
            return refuse(request->output, 0, all, diagnostic);
    for (int i = 0; i < request->file_count; i++) {
        if (!output_is_input(request->output, request->files[i]))
            continue;
        const char *loss = writes_rows_back ? loss_by_options(request) : all;
        if (loss)
            return refuse(request->output, 0, loss, diagnostic);
    }
    return true;
}

static bool keeps_format(const struct style *style, const struct sheet *sheet) {
    return (style->format == FORMAT_CSV || style->format == FORMAT_TSV) &&
           style->separator == sheet->separator &&
           (!sheet->notation.mark || style->mark == sheet->notation.mark);
}

static bool is_written(const struct style *style, int slot) {
    for (int i = 0; style->picks && i < style->count; i++)
        if (style->picks[i] == slot)
            return true;
    return !style->picks;
}

bool in_place_check_header(const struct batch *batch, const struct input *input,
                           struct diagnostic *diagnostic) {
    const struct sheet *sheet = input->sheet;
    if (input->reader.tab)
        return refuse(sheet->name, 0, "the workbook's other sheets and its formulas", diagnostic);
    if (input->reader.json.is_json || !keeps_format(&batch->style, sheet))
        return refuse(sheet->name, 0, "its format", diagnostic);
    for (int cell = 0; cell < sheet->header.count; cell++) {
        int slot = layout_slot(&batch->layout, cell);
        struct span header = sheet->header.cells[cell];
        if (!is_written(&batch->style, slot))
            return refuse(sheet->name, 0, "the columns that --columns leaves out", diagnostic);
        if (!span_equal(header, batch->layout.headings[slot].name))
            return refuse(sheet->name, sheet->header.line, "its header to the first input's",
                          diagnostic);
    }
    return true;
}

bool in_place_check_rows(const struct input *input, bool dropped, struct diagnostic *diagnostic) {
    if (dropped)
        return refuse(input->sheet->name, 0, WHERE_LOSS, diagnostic);
    for (enum row_sort sort = 0; sort < ROW_SORTS; sort++)
        if (input->rows[sort] > 0 && sort != ROW_DATA && sort != ROW_HEADER && sort != ROW_EMPTY)
            return refuse(input->sheet->name, 0,
                          "the rows that are no scenarios, such as titles, labels and comments",
                          diagnostic);
    return true;
}

/* An empty cell may be filled, and a kind may be spelled afresh. */
static bool keeps_cells(const struct batch *batch, const struct task *task, const struct job *job,
                        struct diagnostic *diagnostic) {
    const struct sheet *sheet = task->sheet;
    /* They are kept in the row's message, which --columns may leave out. */
    if (job->surplus.length != 0 && batch->style.picks)
        return refuse(sheet->name, job->line, "the cells past the last column", diagnostic);
    for (int cell = 0; cell < sheet->header.count; cell++) {
        struct span old = trim(record_cell(task->record, cell));
        struct span new = trim(job->cells[layout_slot(&batch->layout, cell)]);
        if (old.length == 0 || span_equal(old, new) ||
            (cell == sheet_cell_of(sheet, COLUMN_KIND) && same_word(old, new)))
            continue;
        struct diagnostic loss;
        fail(&loss, "the %s in column %s", quote(old).text, quote(sheet->header.cells[cell]).text);
        return refuse(sheet->name, job->line, loss.text, diagnostic);
    }
    return true;
}

void in_place_check_job(struct worker *worker, const struct task *task, const struct job *job) {
    if (!task->in_place || worker->totals->loses_input)
        return;
    struct diagnostic diagnostic;
    if (job->dropped)
        refuse(job->sheet->name, 0, WHERE_LOSS, &diagnostic);
    else if (keeps_cells(worker->batch, task, job, &diagnostic))
        return;
    worker->totals->loses_input = true;
    diagnostics_add(worker->diagnostics, SEVERITY_ALWAYS, &diagnostic);
}

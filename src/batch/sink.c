#include "batch/sink.h"

#include "batch/compute.h"

bool report_diagnostic(const struct diagnostic *diagnostic) {
    struct text text = {0};
    diagnostic_write(&text, diagnostic);
    output_diagnostics(&text);
    text_free(&text);
    return false;
}

static bool writes_rows(const struct batch *batch) {
    return batch->action->result_columns[0] || batch->action->headings;
}

/* The parts of a sharded run are joined end to end, unless each is a workbook. */
static bool writes_header(const struct request *request) {
    return !request->no_header &&
           (request->shard == 1 || request->header_only || request->format == FORMAT_XLSX);
}

/* A byte order mark makes a spreadsheet open the file as UTF-8. In a pipe it would only be in the
 * way. */
static bool needs_bom(const struct writer *writer, const struct request *request,
                      bool input_wants_bom) {
    bool for_spreadsheet = request->format == FORMAT_CSV || request->format == FORMAT_TSV;
    return writes_header(request) && request->format != FORMAT_XLSX &&
           (request->bom || (input_wants_bom && for_spreadsheet && writer->output.path &&
                             !writer->output.file.appends));
}

void sheet_open(struct writer *writer, const struct request *request) {
    writer_open(writer, request->output);
}

struct style sheet_style(struct writer *writer, const struct request *request, struct style style) {
    style.format = request->format;
    style.escape_formulas = !request->no_escape;
    style.terminal = writer->output.terminal;
    if (style.format == FORMAT_TSV)
        style.separator = '\t';
    if (request->columns && !style.picks)
        writer_choose_columns(writer, &style, request->columns);
    return style;
}

void sheet_start(struct writer *writer, const struct request *request, struct style style,
                 bool wants_bom) {
    style = sheet_style(writer, request, style);
    if (style.format == FORMAT_JSONL)
        style.mark = '.';
    if (needs_bom(writer, request, wants_bom))
        writer_add_bom(writer);
    writer_start(writer, style, writes_header(request));
    writer->drops_rows = request->header_only;
}

static bool check_writer(struct sink *sink) {
    if (!sink->writer.failed)
        return true;
    progress_clear(&sink->progress);
    return report_diagnostic(&sink->writer.diagnostic);
}

static bool put(struct sink *sink, const struct results *results) {
    const struct output *output = &sink->writer.output;
    if (results_size(results) != 0 && (output->terminal || !output->path))
        progress_clear(&sink->progress);
    writer_add(&sink->writer, results);
    return check_writer(sink);
}

static bool pass_on(struct sink *sink, const struct results *results) {
    const struct action *action = sink->batch->action;
    if (results->text.failed || !action->collect)
        return put(sink, results);
    results_clear(&sink->ready);
    for (size_t i = 0; i < results->values.count && !sink->ready.text.failed; i++)
        action->collect(action->context, results_get(results, i), &sink->ready.text);
    return put(sink, &sink->ready);
}

bool sink_open(struct sink *sink, const struct request *request, struct diagnostic *diagnostic) {
    sheet_open(&sink->writer, request);
    *diagnostic = sink->writer.diagnostic;
    return !sink->writer.failed;
}

bool sink_start(struct sink *sink, const struct batch *batch, bool wants_bom) {
    sink->batch = batch;
    sink->log.quiet = batch->request->quiet;
    sink->log.every_line = batch->action->lists_bad_rows;
    progress_start(&sink->progress, batch->request);
    if (writes_rows(batch))
        sheet_start(&sink->writer, batch->request, batch->style, wants_bom);
    return check_writer(sink);
}

static bool show_log(struct sink *sink) {
    if (sink->shown.length != 0)
        progress_clear(&sink->progress);
    output_diagnostics(&sink->shown);
    sink->shown.length = 0;
    return !sink->shown.failed;
}

bool sink_write(struct sink *sink, const struct results *results,
                const struct diagnostics *diagnostics, const struct totals *totals) {
    totals_add(&sink->totals, totals);
    diagnostic_log_add(&sink->log, diagnostics, &sink->shown);
    if (!show_log(sink) || totals->loses_input || !pass_on(sink, results))
        return false;
    progress_show(&sink->progress, &sink->totals);
    return true;
}

bool sink_collect_aside(struct sink *sink, const struct results *aside) {
    const struct action *action = sink->batch->action;
    if (aside->text.failed) {
        sink->writer.failed = !fail_for_memory(&sink->writer.diagnostic);
        return check_writer(sink);
    }
    for (size_t i = 0; i < aside->values.count; i++)
        action->collect_aside(action->context, results_get(aside, i));
    return true;
}

/* Exit status 3 would otherwise be all that shows of it when the rows go to a file. */
static void note_unproven(const struct sink *sink) {
    const struct request *request = sink->batch->request;
    if (sink->totals.unproven == 0 || sink->batch->action->result_columns[0] == NULL ||
        sink->batch->action->tells_unproven || request->quiet || request->breakpoints)
        return;
    struct diagnostic note;
    fail(&note, "not proven: %s of %s rows; see their %s", show_whole(sink->totals.unproven).text,
         show_whole(sink->totals.jobs).text,
         sink->batch->action->result_columns[0] == &answer_columns ? "status and bound"
                                                                   : "message");
    report_diagnostic(&note);
}

static void warn_of_lost_cells(const struct writer *writer, struct diagnostics *notes) {
    if (writer->lost_cells == 0)
        return;
    diagnostic_start(notes, SEVERITY_WARNING, output_name(&writer->output), 0);
    text_printf(&notes->text, "the text of %s", writer->first_lost.text);
    if (writer->lost_cells > 1)
        text_printf(&notes->text, " and of %s more", show_whole(writer->lost_cells - 1).text);
    text_add(&notes->text, " is too long for a cell, and is left out; write CSV to keep it\n");
}

bool sink_finish(struct sink *sink, bool wants_bom) {
    const struct batch *batch = sink->batch;
    const struct action *action = batch->action;
    progress_clear(&sink->progress);
    struct diagnostics notes = {0};
    compute_write_notes(&sink->totals, &notes);
    warn_of_lost_cells(&sink->writer, &notes);
    diagnostic_log_add(&sink->log, &notes, &sink->shown);
    diagnostics_free(&notes);
    diagnostic_log_finish(&sink->log, &sink->shown);
    if (!show_log(sink))
        return false;
    if (action->write_rows)
        action->write_rows(action->context, &sink->writer);
    results_clear(&sink->ready);
    if (action->finish)
        action->finish(action->context, batch, &sink->totals, &sink->ready.text);
    writer_add(&sink->writer, &sink->ready);
    if (writes_rows(batch) && needs_bom(&sink->writer, batch->request, wants_bom))
        writer_add_bom(&sink->writer);
    if (writer_finish(&sink->writer))
        note_unproven(sink);
    return check_writer(sink);
}

void sink_close(struct sink *sink) {
    progress_clear(&sink->progress);
    results_free(&sink->ready);
    text_free(&sink->shown);
    diagnostic_log_free(&sink->log);
    writer_close(&sink->writer);
}

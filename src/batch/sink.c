#include "batch/sink.h"

#include <unistd.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* Nanoseconds before progress is first shown, and between updates. */
enum { PROGRESS_DELAY = 1000000000, PROGRESS_INTERVAL = 200000000 };

bool report_problem(const struct problem *problem) {
    struct text text = {0};
    problem_write(&text, problem);
    output_diagnostics(&text);
    text_free(&text);
    return false;
}

static bool writes_rows(const struct batch *batch) {
    return batch->action->added[0] != NULL;
}

static bool writes_table(const struct batch *batch) {
    return writes_rows(batch) && batch->style.format == FORMAT_TABLE;
}

static bool writes_header(const struct batch *batch) {
    const struct request *request = batch->request;
    return writes_rows(batch) && !request->no_header &&
           (request->shard == 1 || request->header_only);
}

/* A mark makes a spreadsheet open the file as UTF-8. In a pipe it would only be in the way. */
static bool needs_mark(const struct sink *sink, bool input_wants_mark) {
    const struct request *request = sink->batch->request;
    bool for_spreadsheet = request->format == FORMAT_CSV || request->format == FORMAT_TSV;
    return writes_header(sink->batch) && !sink->wrote_mark &&
           (request->bom || (input_wants_mark && for_spreadsheet && sink->output.path));
}

static void clear_progress(struct sink *sink) {
    if (!sink->progress_on_screen)
        return;
    struct text text = {0};
    text_add(&text, "\r\033[K");
    output_diagnostics(&text);
    text_free(&text);
    sink->progress_on_screen = false;
}

static void show_progress(struct sink *sink) {
    int64_t now = clock_now();
    if (now < sink->next_progress)
        return;
    struct text text = {0};
    text_printf(&text, "\r\033[Kgcsolve: %s rows in %s s", show_whole(sink->totals.jobs).text,
                show_whole((now - sink->started) / 1000000000).text);
    if (sink->totals.unproven != 0)
        text_printf(&text, ", %s not proven", show_whole(sink->totals.unproven).text);
    if (sink->totals.failed != 0)
        text_printf(&text, ", %s failed", show_whole(sink->totals.failed).text);
    output_diagnostics(&text);
    text_free(&text);
    sink->progress_on_screen = true;
    sink->next_progress = now + PROGRESS_INTERVAL;
}

static bool put(struct sink *sink, const struct text *text) {
    struct problem problem;
    if (text->length != 0 && (sink->output.terminal || !sink->output.path))
        clear_progress(sink);
    if (output_write(&sink->output, text, &problem))
        return true;
    clear_progress(sink);
    return report_problem(&problem);
}

static bool pass_on(struct sink *sink, const struct text *out) {
    const struct action *action = sink->batch->action;
    sink->ready.length = 0;
    if (out->failed || (!writes_table(sink->batch) && !action->collect))
        return put(sink, out);
    if (action->collect)
        action->collect(action->context, sink->batch, text_span(out), &sink->ready);
    else
        table_add(&sink->table, text_span(out), &sink->ready);
    return put(sink, &sink->ready);
}

bool sink_start(struct sink *sink, struct arena *arena, const struct batch *batch,
                bool wants_mark) {
    sink->batch = batch;
    sink->table = (struct table){.style = &batch->style,
                                 .widths = ARENA_ZERO(arena, size_t, batch->style.count),
                                 .rule_due = writes_header(batch)};
    sink->shows_progress =
        isatty(STDERR_FILENO) && !batch->request->quiet && !output_terminal_is_dumb();
    sink->started = clock_now();
    sink->next_progress = sink->started + PROGRESS_DELAY;
    if (needs_mark(sink, wants_mark)) {
        text_add(&sink->ready, BYTE_ORDER_MARK);
        sink->wrote_mark = true;
    }
    struct text header = {0};
    if (writes_header(batch))
        format_header(&header, &batch->style);
    bool written = put(sink, &sink->ready) && (!writes_header(batch) || pass_on(sink, &header));
    text_free(&header);
    return written;
}

bool sink_write(struct sink *sink, const struct text *out, const struct text *diagnostics,
                const struct totals *totals) {
    sink->totals.jobs += totals->jobs;
    sink->totals.failed += totals->failed;
    sink->totals.unproven += totals->unproven;
    if (diagnostics->length != 0)
        clear_progress(sink);
    output_diagnostics(diagnostics);
    if (diagnostics->failed || !pass_on(sink, out))
        return false;
    if (sink->shows_progress)
        show_progress(sink);
    return true;
}

/* Exit status 3 would otherwise be all that shows of it when the rows go to a file. */
static void note_unproven(const struct sink *sink) {
    const struct request *request = sink->batch->request;
    if (sink->totals.unproven == 0 || !writes_rows(sink->batch) || request->quiet ||
        request->breakpoints)
        return;
    struct problem note;
    fail(&note, "not proven: %s of %s rows; see their status and bound",
         show_whole(sink->totals.unproven).text, show_whole(sink->totals.jobs).text);
    report_problem(&note);
}

bool sink_finish(struct sink *sink, bool wants_mark) {
    const struct action *action = sink->batch->action;
    struct problem problem;
    clear_progress(sink);
    sink->ready.length = 0;
    table_finish(&sink->table, &sink->ready);
    if (action->finish)
        action->finish(action->context, sink->batch, &sink->totals, &sink->ready);
    if (!put(sink, &sink->ready))
        return false;
    note_unproven(sink);
    return ((!needs_mark(sink, wants_mark) ||
             output_prepend(&sink->output, span_of(BYTE_ORDER_MARK), &problem)) &&
            output_commit(&sink->output, &problem)) ||
           report_problem(&problem);
}

void sink_close(struct sink *sink) {
    struct problem ignored; /* the run has failed already */
    clear_progress(sink);
    sink->ready.length = 0;
    table_finish(&sink->table, &sink->ready);
    if (sink->ready.length != 0)
        output_write(&sink->output, &sink->ready, &ignored);
    text_free(&sink->ready);
    output_close(&sink->output);
}

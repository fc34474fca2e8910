/* check: shows how each file is read, and reports its bad rows without solving any. */
#include "base/diagnostic_log.h"
#include "base/display.h"
#include "base/words.h"
#include "batch/job.h"
#include "cli/commands.h"

/* A column that the sheet lacks is no fault of each row, and so is told once. */
static void report_missing(struct worker *worker, const struct diagnostic *diagnostic) {
    worker->totals->failed++;
    diagnostic_start(worker->diagnostics, SEVERITY_SHARED_ERROR, diagnostic->file,
                     diagnostic->line);
    diagnostic_write_message(&worker->diagnostics->text, diagnostic);
    text_add_char(&worker->diagnostics->text, '\n');
}

static void check_row(struct worker *worker, struct job *job) {
    if (!job->valid && job->diagnostic.cause == CAUSE_MISSING) {
        report_missing(worker, &job->diagnostic);
    } else if (!job->valid) {
        job_report_error(worker, job);
    } else if (job->noted && !worker->batch->request->quiet) {
        diagnostic_write_message(job_start_diagnostic(worker, job), &job->diagnostic);
        text_add_char(&worker->diagnostics->text, '\n');
    }
}

static void describe_use(const struct sheet *sheet, int cell, struct text *out) {
    struct meaning meaning = sheet->binding.meanings[cell];
    struct header_use use = sheet->binding.uses[cell];
    enum column column = sheet_column_of(sheet, cell);
    if (sheet->vocabulary.role >= ROLE_FURTHER && !use.in_formula && !use.ignored) {
        text_add(out, "is there for cell(); no formula names it");
        return;
    }
    if (column == COLUMN_NONE) {
        text_add(out, use.in_formula               ? "-> a formula"
                      : use.ignored || use.excused ? "is ignored"
                                                   : "passes through");
        return;
    }
    text_printf(out, "-> %s", role_column_name(sheet->vocabulary.role, column));
    if (meaning.number >= 0)
        text_printf(out, " %d", meaning.number);
    text_add(out, unit_remark(meaning.unit));
    if (meaning.optional != COLUMN_NONE)
        text_printf(out, ", only in %s", kind_list(column_specs[column].rule).text);
    text_add(out, use.in_formula ? ", and a formula" : "");
}

static void describe_columns(const struct sheet *sheet, struct text *out) {
    enum { HEADER_WIDTH = 24 };
    for (int i = 0; i < sheet->header.count; i++) {
        text_printf(out, "  column %-3d ", i + 1);
        size_t width = display_add_cut(out, trim(sheet->header.cells[i]), HEADER_WIDTH);
        text_repeat(out, ' ', HEADER_WIDTH + 1 - width);
        describe_use(sheet, i, out);
        text_add_char(out, '\n');
    }
}

static void describe_text(const struct input *input, struct text *out) {
    const struct decoder *decoder = &input->reader.decoder;
    char separator = input->sheet->separator;
    char other[] = {separator, '\0'};
    text_add(out, "  encoding   ");
    display_add(out, span_of(decoder->encoding ? decoder->encoding : "UTF-8"));
    text_add(out, decoder->has_mark  ? " with a byte order mark"
                  : decoder->guessed ? " (a guess)"
                                     : "");
    text_printf(out, "\n  separator  %s\n",
                separator == ','    ? "comma"
                : separator == ';'  ? "semicolon"
                : separator == '\t' ? "tab"
                                    : other);
}

static void describe_file(const struct input *input, struct text *out) {
    const struct sheet *sheet = input->sheet;
    char mark = sheet->notation.mark;
    display_add(out, span_of(sheet->name));
    text_add_char(out, '\n');
    if (input->reader.tab) {
        text_add(out, "  sheets     ");
        display_add(out, span_of(input->reader.tabs));
        text_add_char(out, '\n');
    } else if (input->reader.json.is_json) {
        text_add(out, "  format     JSON\n");
    } else {
        describe_text(input, out);
    }
    text_printf(out, "  decimal    %s\n",
                mark == '.'   ? "point"
                : mark == ',' ? "comma"
                              : "not settled by the file");
    if (!input->reader.json.is_json)
        text_printf(out, "  header     %s %s\n", input->reader.tab ? "row" : "line",
                    show_whole(sheet->header.line).text);
    describe_columns(sheet, out);
    if (sheet->chosen_kind)
        text_printf(out, "  kind       none given; checked as %s\n", sheet->chosen_kind);
    text_printf(out, "  rows       %s\n", show_whole(input->rows[ROW_DATA]).text);
}

static void conclude(void *context, const struct batch *batch, const struct totals *totals,
                     struct text *out) {
    (void)context;
    (void)batch;
    if (totals->bad_skills > 0)
        text_printf(out, "%s bad skill%s\n", show_whole(totals->bad_skills).text,
                    totals->bad_skills == 1 ? "" : "s");
    text_printf(out, "%s scenario%s checked, %s bad\n", show_whole(totals->jobs).text,
                totals->jobs == 1 ? "" : "s", show_whole(totals->failed).text);
}

enum exit_status run_check(const struct request *request) {
    struct request own = *request;
    own.tables.kind_is_due = true;
    return batch_run(&own, &(struct action){.run = check_row,
                                            .describe = describe_file,
                                            .finish = conclude,
                                            .lists_bad_rows = true});
}

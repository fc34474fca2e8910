/* check: shows how each file is read, and reports its bad rows without solving any. */
#include "base/display.h"
#include "base/words.h"
#include "batch/job.h"
#include "cli/commands.h"

static void check_row(struct worker *worker, struct job *job) {
    if (!job->valid) {
        job_report_error(worker, job);
    } else if (job->noted && !worker->batch->request->quiet) {
        problem_write_message(job_start_diagnostic(worker, job), &job->problem);
        text_add_char(worker->diagnostics, '\n');
    }
}

static void describe_columns(const struct sheet *sheet, enum role role, struct text *out) {
    enum { HEADER_WIDTH = 24 };
    for (int i = 0; i < sheet->header.count; i++) {
        struct meaning meaning = sheet->binding.meanings[i];
        text_printf(out, "  column %-3d ", i + 1);
        size_t width = display_add_cut(out, trim(sheet->header.cells[i]), HEADER_WIDTH);
        text_repeat(out, ' ', HEADER_WIDTH + 1 - width);
        if (meaning.column == COLUMN_NONE)
            text_add(out, "passes through");
        else
            text_printf(out, "-> %s", role_column_name(role, meaning.column));
        if (meaning.number >= 0)
            text_printf(out, " %d", meaning.number);
        text_printf(out, "%s\n", unit_remark(meaning.unit));
    }
}

static void describe_file(const struct input *input, struct text *out) {
    const struct sheet *sheet = input->sheet;
    const struct decoder *decoder = &input->reader.decoder;
    char other[] = {sheet->separator, '\0'};
    char mark = sheet->notation.mark;
    display_add(out, span_of(sheet->name));
    text_add(out, "\n  encoding   ");
    display_add(out, span_of(decoder->encoding ? decoder->encoding : "UTF-8"));
    text_add(out, decoder->has_mark  ? " with a byte order mark"
                  : decoder->guessed ? " (a guess)"
                                     : "");
    text_printf(out, "\n  separator  %s\n  decimal    %s\n  header     line %s\n",
                sheet->separator == ','    ? "comma"
                : sheet->separator == ';'  ? "semicolon"
                : sheet->separator == '\t' ? "tab"
                                           : other,
                mark == '.'   ? "point"
                : mark == ',' ? "comma"
                              : "not settled by the file",
                show_whole(sheet->header.line).text);
    describe_columns(sheet, sheet->vocabulary.role, out);
    text_printf(out, "  rows       %s\n", show_whole(input->rows[ROW_DATA]).text);
}

static void conclude(void *context, const struct batch *batch, const struct totals *totals,
                     struct text *out) {
    (void)context;
    (void)batch;
    text_printf(out, "%s scenario%s checked, %s bad\n", show_whole(totals->jobs).text,
                totals->jobs == 1 ? "" : "s", show_whole(totals->failed).text);
}

enum exit_status run_check(const struct request *request) {
    return batch_run(request, &(struct action){.run = check_row,
                                               .describe = describe_file,
                                               .finish = conclude,
                                               .lists_bad_rows = true});
}

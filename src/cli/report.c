/* report: writes all rows as one HTML page. */
#include "view/page/report.h"
#include "cli/commands.h"
#include "cli/subject.h"
#include "view/phrases.h"

static void pack_row(struct worker *worker, struct job *job) {
    struct subject subject = subject_solve(worker, job);
    report_pack(worker->batch->action->context, worker->out, worker->work.keep, &subject);
}

static void collect_rows(void *context, const struct batch *batch, struct span bytes,
                         struct text *out) {
    (void)batch;
    (void)out;
    report_add(context, bytes);
}

static void add_file(struct text *names, const char *path) {
    text_printf(names, "%s%s", names->length != 0 ? ", " : "", without_folder(input_name(path)));
}

/* The page names its files and settings, since its reader has not seen the command. */
static void write_page(void *context, const struct batch *batch, const struct totals *totals,
                       struct text *out) {
    const struct request *request = batch->request;
    struct text source = {0};
    if (request->skills)
        add_file(&source, request->skills);
    for (int i = 0; i < request->file_count; i++)
        add_file(&source, request->files[i]);
    for (int i = 0; i < request->setting_count; i++) {
        enum column column = request->set_in_order[i];
        text_printf(&source, "%s%s=%s", source.length != 0 ? ", " : "", column_name(column),
                    request->settings[column]);
    }
    report_write(out, context, text_span(&source), totals->unproven);
    out->failed |= source.failed;
    text_free(&source);
}

enum exit_status run_report(const struct request *request) {
    struct report *report = report_new();
    if (!report)
        return out_of_memory();
    struct action action = {
        .run = pack_row, .context = report, .collect = collect_rows, .finish = write_page};
    enum exit_status status = batch_run(request, &action);
    report_free(report);
    return status;
}

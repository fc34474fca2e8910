/* report: writes all rows as one HTML page. */
#include "cli/report.h"

#include "base/display.h"
#include "base/words.h"
#include "cli/commands.h"
#include "cli/solved_row.h"
#include "system/path.h"
#include "view/phrases.h"

/* Enough for a card's small charts, of which a page may have a thousand. */
enum { SEEDED_FIGHTS = 1000 };

/* The length of the path's folder if `text` starts with the path, as messages spell it; else 0. */
static size_t folder_at_start(struct span text, const char *path, struct text *spelled) {
    const char *name = path_without_folder(path);
    spelled->length = 0;
    display_add(spelled, (struct span){path, (size_t)(name - path)});
    size_t folder = spelled->length;
    display_add(spelled, (struct span){name, strcspn(name, ":")}); /* the book of BOOK:SHEET */
    bool starts = text.length >= spelled->length &&
                  span_equal(span_cut(text, 0, spelled->length), text_span(spelled));
    return starts ? folder : 0;
}

/* A page is passed on, and its author's folders are nobody else's business. */
static void add_without_folders(struct text *out, struct span text, const struct request *request) {
    struct text spelled = {0};
    while (text.length != 0) {
        size_t folder = 0;
        for (int i = 0; i < request->file_count && folder == 0; i++)
            folder = folder_at_start(text, request->files[i], &spelled);
        for (const struct option_file *file = request->option_files; file && folder == 0;
             file = file->next)
            folder = folder_at_start(text, file->path, &spelled);
        text = span_from(text, folder);
        size_t word = 0;
        while (word < text.length && !span_has(span_of(" \"("), text.bytes[word++]))
            continue;
        text_add_span(out, span_cut(text, 0, word));
        text = span_from(text, word);
    }
    text_add_span(out, text);
    out->failed |= spelled.failed;
    text_free(&spelled);
}

static void start_reporting(void *context, struct arena *arena, const struct batch *batch) {
    struct reporting *reporting = context;
    reporting->resource = resource_name(arena, batch);
}

void reporting_add_row(struct worker *worker, const struct job *job,
                       const struct outcome *outcome) {
    const struct reporting *reporting = worker->batch->action->context;
    struct solved_row solved = solved_row_of(worker, job, outcome, reporting->resource);
    if (solved.file)
        solved.file = path_without_folder(solved.file);
    add_without_folders(worker_start_cell(worker), solved.message, worker->batch->request);
    solved.message = worker_keep_cell(worker);
    bool with_card = report_wants_card(reporting->report, &solved);
    if (with_card)
        solved_row_add_profile(worker, &solved, SEEDED_FIGHTS);
    entry_make(worker->aside, worker->work.keep, &solved, with_card);
}

static void collect_entry(void *context, const void *value) {
    const struct reporting *reporting = context;
    report_add(reporting->report, value);
}

static void add_file(struct text *names, const char *path) {
    if (path)
        text_printf(names, "%s%s", names->length != 0 ? ", " : "",
                    path_without_folder(reader_path_name(path)));
}

static void add_line(struct text *lines, const char *line) {
    display_add(lines, span_of(line));
    text_add_char(lines, '\n');
}

static void describe_request(const struct request *request, struct text *lines) {
    for (int i = 0; i < request->setting_count; i++) {
        enum column column = request->set_in_order[i];
        text_printf(&lines[ASSUMED_SETTINGS], "%s=", column_name(column));
        add_line(&lines[ASSUMED_SETTINGS], request->settings[column]);
    }
    for (int i = 0; i < request->formula_count; i++)
        add_line(&lines[request->formulas[i].is_where ? ASSUMED_FILTERS : ASSUMED_FORMULAS],
                 request->formulas[i].text);
}

static enum assumption_sort section_for(const struct message *message) {
    if (message->severity == SEVERITY_WARNING)
        return ASSUMED_WARNINGS;
    return message->cause == CAUSE_READING ? ASSUMED_COLUMNS : ASSUMED_NOTES;
}

static void sort_diagnostics(const struct diagnostics *list, const struct request *request,
                             struct text *lines) {
    struct text line = {0};
    for (size_t i = 0; i < list->items.count; i++) {
        struct message message = diagnostics_get(list, i);
        struct text *section = &lines[section_for(&message)];
        line.length = 0;
        message_write(&line, &message);
        add_without_folders(section, text_span(&line), request);
        section->failed |= line.failed;
    }
    text_free(&line);
}

void reporting_write_page(void *context, const struct batch *batch, const struct totals *totals,
                          struct text *out) {
    const struct request *request = batch->request;
    const struct reporting *reporting = context;
    struct text source = {0};
    struct text lines[ASSUMED_COUNT] = {{0}};
    add_file(&source, request_skill_file(request));
    add_file(&source, request->kits);
    add_file(&source, request->enemy_skills);
    for (int i = 0; i < request->file_count; i++)
        if (!request->kits || strcmp(request->kits, request->files[i]) != 0)
            add_file(&source, request->files[i]);
    describe_request(request, lines);
    sort_diagnostics(batch->assumed, request, lines);
    struct assumptions assumptions = {span_of(request->title ? request->title : ""),
                                      .source = text_span(&source)};
    for (int i = 0; i < ASSUMED_COUNT; i++)
        assumptions.lines[i] = text_span(&lines[i]);
    report_write(out, reporting->report, &assumptions, totals->unproven);
    for (int i = 0; i < ASSUMED_COUNT; i++) {
        out->failed |= lines[i].failed;
        text_free(&lines[i]);
    }
    out->failed |= source.failed;
    text_free(&source);
}

void reporting_join(struct reporting *reporting, struct action *action) {
    action->context = reporting;
    action->start = start_reporting;
    action->shows_unsure = true;
    action->collect_aside = collect_entry;
}

static void report_row(struct worker *worker, struct job *job) {
    struct outcome outcome = answer_job(worker, job);
    reporting_add_row(worker, job, &outcome);
}

enum exit_status run_report(const struct request *request) {
    struct reporting reporting = {.report = report_new()};
    if (!reporting.report)
        return out_of_memory();
    struct action action = {.run = report_row, .finish = reporting_write_page};
    reporting_join(&reporting, &action);
    enum exit_status status = batch_run(request, &action);
    report_free(reporting.report);
    return status;
}

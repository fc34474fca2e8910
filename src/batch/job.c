#include "batch/job.h"

#include "base/digest.h"
#include "base/display.h"
#include "base/words.h"
#include "batch/grid.h"
#include "batch/overrides.h"
#include "columns/number.h"
#include "columns/read_scenario.h"
#include "columns/write_cell.h"

/* A result file has no room for surplus cells but in `message`. Were the message overwritten, the
 * shifted row would be solved as if it were whole, so this text keeps it an error. */
#define SURPLUS_ERROR                                                                              \
    "the row has more cells than the header; put a cell that holds the separator in quotes, and "  \
    "in a result file clear this message"
#define SURPLUS_INTRO "; the surplus is: "

struct text *worker_draft(struct worker *worker) {
    worker->draft.length = 0;
    return &worker->draft;
}

struct span worker_keep_draft(struct worker *worker) {
    worker->out->failed |= worker->draft.failed;
    return arena_span(worker->work.keep, text_span(&worker->draft));
}

void job_fail(struct job *job) {
    job->valid = job->noted = false;
    problem_at(&job->problem, job->sheet->name, job->line);
}

static struct span find_surplus(struct worker *worker, const struct task *task) {
    const struct record *record = task->record;
    if (sheet_first_surplus(task->sheet, record) == record->count) {
        struct span message = record_cell(record, worker->batch->layout.message_cell);
        bool marked = span_starts(message, SURPLUS_ERROR SURPLUS_INTRO);
        return span_from(message, marked ? strlen(SURPLUS_ERROR SURPLUS_INTRO) : message.length);
    }
    struct text *draft = worker_draft(worker);
    for (int cell = task->sheet->header.count; cell < record->count; cell++) {
        if (cell > task->sheet->header.count)
            text_add_char(draft, task->sheet->separator);
        format_csv_cell(draft, record->cells[cell], task->sheet->separator);
    }
    return worker_keep_draft(worker);
}

static bool apply_kit(const struct batch *batch, const struct kit *kit, struct job *job,
                      struct field *fields) {
    if (!kit) {
        const char *setting = batch->request->settings[COLUMN_KIT];
        return fail_in(&job->problem, column_name(COLUMN_KIT),
                       "%s is not a kit of %s; name one, or "
                       "leave it empty for all",
                       quote(setting ? span_of(setting) : fields[COLUMN_KIT].cell.text).text,
                       batch->kits.sheet->name);
    }
    job->kit = kit->name;
    job->kit_index = (int)(kit - batch->kits.items);
    job->skill_rows = kit->rows;
    if (name_is_blank(trim(fields[COLUMN_KIT].cell.text)))
        job->cells[batch->layout.column_slots[COLUMN_KIT]] = kit->name;
    for (enum column column = 0; column < COLUMN_NONE; column++)
        if (column_is_of_kit(column))
            fields[column] = kit->fields[column];
    return true;
}

/* An error in a value that came from the skill table names that table's line. */
static void blame_table(const struct batch *batch, const struct kit *kit,
                        const struct reading_row *row, const struct field *field, struct job *job) {
    const struct sheet *table = batch->kits.sheet;
    if (!column_is_of_kit(row->column) || field->notation.commas == COMMAS_ALWAYS)
        return;
    int64_t line =
        row->column == COLUMN_MANA ? kit->pool_line : kit->lines[row->item < 0 ? 0 : row->item];
    bool missing = field->origin == ORIGIN_NONE && row->item < 0;
    problem_at(&job->problem, table->name, missing ? table->header.line : line);
    job->problem.column = role_column_name(ROLE_SKILLS, row->column);
}

static void start_job(struct worker *worker, const struct task *task, struct job *job) {
    const struct layout *layout = &worker->batch->layout;
    const struct request *request = worker->batch->request;
    const struct record *record = task->record;
    job->sheet = task->sheet;
    job->line = record->line;
    job->point_index = task->point;
    job->cells = ARENA_ZERO(worker->work.keep, struct span, layout->count);
    for (int cell = 0; cell < record->count && cell < task->sheet->header.count; cell++)
        job->cells[layout_slot(layout, cell)] = record->cells[cell];
    job->label = trim(format_unescape(record_cell(record, layout->label_cell)));
    job->kit = (struct span){0};
    job->kit_index = -1;
    job->skill_rows = NULL;
    job->dropped = false;
    const char *plan = request->settings[COLUMN_PLAN];
    const char *answer = request->settings[COLUMN_ANSWER];
    job->plan = plan ? span_of(plan) : record_cell(record, layout->plan_cell);
    job->answer = answer ? span_of(answer) : record_cell(record, layout->answer_cell);
    job->surplus = find_surplus(worker, task);
    job->expected.given = false;
}

void job_load(struct worker *worker, const struct task *task, struct job *job) {
    const struct batch *batch = worker->batch;
    struct field fields[COLUMN_COUNT];
    struct tweak tweaks[AXES_MAX];
    start_job(worker, task, job);
    sheet_fields(worker->work.keep, task->sheet, task->record, fields);
    bool has_skills = !batch->request->skills || apply_kit(batch, task->kit, job, fields);
    overrides_apply_settings(worker, job, fields);
    struct row_source source = {fields, tweaks,
                                overrides_apply_axes(worker, task->point, job, fields, tweaks)};
    struct reading_row row = {
        .arena = worker->work.keep, .problem = &job->problem, .column = COLUMN_KIND};
    if (job->surplus.length != 0)
        fail(&job->problem, SURPLUS_ERROR);
    job->valid = job->surplus.length == 0 && has_skills &&
                 row_read(&row, source, &job->scenario, &job->expected) &&
                 overrides_show(worker, job);
    job->noted = row.noted;
    if (job->valid)
        return;
    job_fail(job);
    if (task->kit)
        blame_table(batch, task->kit, &row, &fields[row.column], job);
}

struct text *job_start_diagnostic(struct worker *worker, const struct job *job) {
    problem_write_start(worker->diagnostics, job->sheet->name, job->line);
    if (job->kit.length != 0)
        text_printf(worker->diagnostics, "kit %s: ", quote(job->kit).text);
    const struct request *request = worker->batch->request;
    for (int i = 0; i < request->axis_count; i++) {
        display_add(worker->diagnostics, request->axes[i].label);
        text_add_char(worker->diagnostics, '=');
        cell_write_value(worker->diagnostics, request->axes[i].column, job->point[i],
                         command_line_style);
        text_add(worker->diagnostics, ": ");
    }
    return worker->diagnostics;
}

void job_complain(struct worker *worker, const struct job *job, enum column column,
                  struct span reason) {
    struct text *line = job_start_diagnostic(worker, job);
    text_printf(line, "column %s: ", column_name(column));
    display_add(line, reason);
    text_add_char(line, '\n');
}

struct span job_report_error(struct worker *worker, const struct job *job) {
    const struct problem *problem = &job->problem;
    worker->totals->failed++;
    remark_row_error(worker->diagnostics, problem);
    struct text *draft = worker_draft(worker);
    if (problem->file != job->sheet->name)
        text_printf(draft, "line %s of the skill table: ", show_whole(problem->line).text);
    problem_write_message(draft, problem);
    if (job->surplus.length != 0) {
        text_add(draft, SURPLUS_INTRO);
        text_add_span(draft, job->surplus);
    }
    return worker_keep_draft(worker);
}

void job_put(const struct worker *worker, struct job *job, int set, int index, struct span cell) {
    job->cells[worker->batch->layout.added_slots[set][index]] = cell;
}

void job_put_number(struct worker *worker, struct job *job, int set, int index, decimal value) {
    const struct style *style = &worker->batch->style;
    char *text = ARENA_NEW(worker->work.keep, char, DECIMAL_TEXT_SIZE);
    size_t length =
        decimal_format(text, value, (char)(style->format == FORMAT_JSONL ? '.' : style->mark));
    job_put(worker, job, set, index, (struct span){text, length});
}

void job_write_row(struct worker *worker, const struct job *job) {
    format_row(worker->out, &worker->batch->style, job->cells);
    if (worker->batch->style.grid)
        grid_write_job(worker, job);
}

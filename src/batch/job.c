#include "batch/job.h"

#include "base/diagnostic_log.h"
#include "base/display.h"
#include "base/words.h"
#include "batch/compute.h"
#include "batch/overrides.h"
#include "batch/write_back.h"
#include "columns/number.h"
#include "columns/read_scenario.h"
#include "columns/write_cell.h"
#include "import/named_headers.h"
#include "sheet/writer.h"

/* A result file has no room for surplus cells but in `message`. Were the message overwritten, the
 * shifted row would be solved as if it were whole, so this text keeps it an error. */
#define SURPLUS_ERROR                                                                              \
    "the row has more cells than the header; put a cell that holds the separator in quotes, and "  \
    "in a result file clear this message"
#define SURPLUS_INTRO "; the surplus is: "

struct task task_at_index(const struct batch *batch, const struct task *task, int64_t index) {
    const struct request *request = batch->request;
    struct task moved = *task;
    moved.point = task->point * request->axes[request->axis_count - 1].count + index;
    return moved;
}

void job_fail(struct job *job) {
    job->valid = job->noted = false;
    diagnostic_at(&job->diagnostic, job->sheet->name, job->line);
}

static struct span find_surplus(struct worker *worker, const struct task *task) {
    const struct record *record = task->record;
    if (sheet_first_surplus(task->sheet, record) == record->count) {
        struct span message = record_cell(record, worker->batch->layout.message_cell);
        bool marked = span_starts(message, SURPLUS_ERROR SURPLUS_INTRO);
        return span_from(message, marked ? strlen(SURPLUS_ERROR SURPLUS_INTRO) : message.length);
    }
    struct text *cell_buffer = worker_start_cell(worker);
    for (int cell = task->sheet->header.count; cell < record->count; cell++) {
        if (cell > task->sheet->header.count)
            text_add_char(cell_buffer, task->sheet->separator);
        format_csv_cell(cell_buffer, record->cells[cell], task->sheet->separator);
    }
    return worker_keep_cell(worker);
}

static void name_kit(const struct batch *batch, const struct kit *kit, struct job *job,
                     const struct field *own) {
    job->kit = kit->name;
    job->kit_index = (int)(kit - batch->kits.items);
    if (name_is_blank(trim(own->cell.text)))
        job->cells[batch->layout.column_slots[COLUMN_KIT]] = kit->name;
}

static bool no_such_kit(const struct batch *batch, struct job *job, const struct field *own) {
    const char *setting = batch->request->settings[COLUMN_KIT];
    const struct sheet *table =
        batch->kits.heroes.sheet ? batch->kits.heroes.sheet : batch->kits.skills.sheet;
    return fail_in(&job->diagnostic, column_name(COLUMN_KIT),
                   "%s is not a kit of %s; name one, or leave it empty for all",
                   quote(setting ? span_of(setting) : own->cell.text).text, table->name);
}

/* An error in a value that came from another table names that table's line. */
static void blame_source(const struct batch *batch, const struct reading_row *row,
                         const struct field *field, struct job *job) {
    bool of_enemy = column_side(row->column) == SIDE_ENEMY;
    const struct sheet *skills =
        of_enemy ? batch->kits.enemy_skills.sheet : batch->kits.skills.sheet;
    const struct loadout *loadout = of_enemy ? job->enemy_loadout : job->loadout;
    bool computed = program_computes(&batch->program, row->column);
    if (computed)
        diagnostic_add(&job->diagnostic, " (from --let)");
    if (!loadout || field->notation.commas == COMMAS_ALWAYS)
        return;
    const struct kit_column *loaded = loadout_find(loadout, row->column);
    if (!loaded && !column_is_of_kit(row->column))
        return;
    if (loaded && loaded->file) {
        diagnostic_at(&job->diagnostic, loaded->file, loaded->line);
    } else if (loadout->skill_count > 0 && (field->origin == ORIGIN_TABLE || row->item >= 0)) {
        const struct record *record = loadout_member(loadout, row->item)->record;
        diagnostic_at(&job->diagnostic, record->line ? skills->name : ADDED_SKILLS_NAME,
                      record->line);
        if (computed || record->line == 0)
            diagnostic_name_skill(&job->diagnostic, skills, record);
        else if (loaded)
            record_locate(record, sheet_cell_of(skills, row->column), &job->diagnostic);
    } else if (!computed) {
        diagnostic_at(&job->diagnostic, skills->name, skills->header.line);
    }
    job->diagnostic.column = role_column_name(skills->vocabulary.role, row->column);
}

/* A workbook's cell may hold a date or an error, whatever its text looks like. */
static bool check_cells(const struct batch *batch, const struct task *task, enum kind kind,
                        struct job *job) {
    const struct binding *binding = &task->sheet->binding;
    for (int i = 0; task->record->types && kind != KIND_NONE && i < binding->bound_count; i++) {
        enum column column = binding->bound[i];
        if (column_is_read(column, kind) && !column_is_set(batch->request, column) &&
            !sheet_check_column(task->sheet, task->record, column, &job->diagnostic))
            return false;
    }
    return true;
}

static void start_job(struct worker *worker, const struct task *task, struct job *job) {
    const struct layout *layout = &worker->batch->layout;
    const struct request *request = worker->batch->request;
    const struct record *record = task->record;
    job->sheet = task->sheet;
    job->line = record->line;
    job->hidden = record->traits.hidden;
    job->point_index = task->point;
    job->cells = ARENA_ZERO(worker->work.keep, struct span, layout->count);
    for (int cell = 0; cell < record->count && cell < task->sheet->header.count; cell++)
        job->cells[layout_slot(layout, cell)] = record->cells[cell];
    job->label = trim(format_unescape(record_cell(record, layout->label_cell)));
    job->kit = (struct span){0};
    job->kit_index = -1;
    job->loadout = job->enemy_loadout = NULL;
    job->noted = false;
    job->dropped = false;
    const char *plan = request->settings[COLUMN_PLAN];
    const char *answer = request->settings[COLUMN_ANSWER];
    job->plan = plan ? span_of(plan) : record_cell(record, layout->plan_cell);
    job->answer = answer ? span_of(answer) : record_cell(record, layout->answer_cell);
    job->surplus = find_surplus(worker, task);
    job->expected.given = false;
    overrides_find_point(request, task->point, job->point);
}

static bool fail_at_row(struct job *job) {
    return diagnostic_at(&job->diagnostic, job->sheet->name, job->line);
}

/* KIND_NONE if it cannot be read, which row_read will say. */
static enum kind kind_of(struct arena *arena, const struct field *field) {
    struct diagnostic ignored;
    struct reading_row row = {.arena = arena, .diagnostic = &ignored};
    enum kind kind;
    return row_read_kind(&row, field, &kind) ? kind : KIND_NONE;
}

/* Adds what kits and formulas give to the fields. */
static bool complete_fields(struct worker *worker, const struct task *task, struct job *job,
                            struct fields *fields, column_mask *rounded) {
    const struct batch *batch = worker->batch;
    const struct request *request = batch->request;
    struct scope scope = compute_scope(worker, task, job->point, &job->diagnostic);
    enum kind kind = kind_of(worker->work.keep, fields_get(fields, COLUMN_KIND));
    if (!compute_filter(&scope, job))
        return false;
    if ((request->skills && !task->kit &&
         !no_such_kit(batch, job, fields_get(fields, COLUMN_KIT))) ||
        !check_cells(batch, task, kind, job))
        return fail_at_row(job);
    return kind == KIND_NONE ||
           ((!task->kit || compute_kit(worker, &scope, task->kit, kind, job, fields)) &&
            compute_enemy(worker, &scope, kind, job, fields) &&
            compute_columns(worker, &scope, kind, job, fields, rounded));
}

/* Most likely, its skills were not matched to it, or its attack is in a column that is not read. */
static void warn_if_harmless(struct worker *worker, const struct job *job) {
    const struct opposition *opposition = job->scenario.opposition;
    if (!opposition || opposition->player.hp == NO_LIMIT || enemy_can_hurt(opposition))
        return;
    struct text *text = &worker->diagnostics->text;
    diagnostic_start(worker->diagnostics, SEVERITY_WARNING, job->sheet->name, job->line);
    text_add(text, "player_hp is given, but the enemy has no way to hurt; ");
    text_add(text, job->enemy_loadout ? "see that rows of --enemy-skills match it and deal damage\n"
                                      : "give enemy_damage\n");
}

static bool read_job(struct worker *worker, const struct task *task, struct job *job) {
    const struct batch *batch = worker->batch;
    struct fields fields;
    struct item_override overrides[AXES_MAX];
    column_mask rounded = 0;
    sheet_fields(worker->work.keep, task->sheet, task->record, &fields);
    if (task->kit)
        name_kit(batch, task->kit, job, fields_get(&fields, COLUMN_KIT));
    overrides_apply_settings(worker, job, &fields);
    struct row_source source = {&fields, overrides,
                                overrides_apply_axes(worker, job, &fields, overrides)};
    if (job->surplus.length != 0) {
        fail(&job->diagnostic, SURPLUS_ERROR);
        return fail_at_row(job);
    }
    bool plain = !batch->request->skills && !batch->request->enemy_skills &&
                 batch->program.slot_count == 0 && !task->record->types;
    if (!plain && !complete_fields(worker, task, job, &fields, &rounded))
        return false;
    if (!overrides_replace_ends(worker, job, &fields))
        return fail_at_row(job);

    struct reading_row row = {
        .arena = worker->work.keep, .diagnostic = &job->diagnostic, .column = COLUMN_KIND};
    if (!row_read(&row, source, &job->scenario, &job->expected)) {
        fail_at_row(job);
        if (!column_is_set(batch->request, row.column) &&
            sheet_cell_of(task->sheet, row.column) >= 0)
            record_locate(task->record, sheet_cell_of(task->sheet, row.column), &job->diagnostic);
        blame_source(batch, &row, fields_get(&fields, row.column), job);
        return false;
    }
    if (!compute_check_rounding(job, rounded) || !write_back(worker, job, &fields))
        return fail_at_row(job);
    warn_if_harmless(worker, job);
    job->noted = row.noted;
    worker->totals->rounded |= rounded;
    return true;
}

void job_load(struct worker *worker, const struct task *task, struct job *job) {
    start_job(worker, task, job);
    job->valid = read_job(worker, task, job);
    respell_row(worker, job);
}

struct text *job_start_diagnostic(struct worker *worker, const struct job *job) {
    struct text *text = &worker->diagnostics->text;
    diagnostic_start(worker->diagnostics, SEVERITY_ALWAYS, job->sheet->name, job->line);
    if (job->kit.length != 0)
        text_printf(text, "kit %s: ", quote(job->kit).text);
    const struct request *request = worker->batch->request;
    for (int i = 0; i < worker->batch->layout.shown_axes; i++) {
        display_add(text, request->axes[i].label);
        text_add_char(text, '=');
        cell_write_value(text, request->axes[i].column, job->point[i], command_line_style);
        text_add(text, ": ");
    }
    return text;
}

void job_complain(struct worker *worker, const struct job *job, enum column column,
                  struct span reason) {
    struct text *line = job_start_diagnostic(worker, job);
    text_printf(line, "column %s: ", column_name(column));
    display_add(line, reason);
    text_add_char(line, '\n');
}

static const char *table_called(const struct kits *kits, const char *file) {
    if (kits->enemy_skills.sheet && file == kits->enemy_skills.sheet->name)
        return "enemy skill";
    return kits->skills.sheet && file == kits->skills.sheet->name ? "skill" : "kit";
}

struct span job_report_error(struct worker *worker, const struct job *job) {
    const struct diagnostic *diagnostic = &job->diagnostic;
    worker->totals->failed++;
    diagnostic_row_error(worker->diagnostics, diagnostic);
    struct text *cell_buffer = worker_start_cell(worker);
    if (diagnostic->file != job->sheet->name && diagnostic->line > 0)
        text_printf(cell_buffer, "line %s of the %s table: ", show_whole(diagnostic->line).text,
                    table_called(&worker->batch->kits, diagnostic->file));
    diagnostic_write_message(cell_buffer, diagnostic);
    if (job->surplus.length != 0) {
        text_add(cell_buffer, SURPLUS_INTRO);
        text_add_span(cell_buffer, job->surplus);
    }
    return worker_keep_cell(worker);
}

void job_put(const struct worker *worker, struct job *job, int set, int index, struct span cell) {
    job->cells[worker->batch->layout.result_slots[set][index]] = cell;
}

static char mark_of(const struct worker *worker) {
    const struct style *style = &worker->batch->style;
    return (char)(style->format == FORMAT_JSONL ? '.' : style->mark);
}

void job_put_number(struct worker *worker, struct job *job, int set, int index, decimal value) {
    char *text = ARENA_NEW(worker->work.keep, char, DECIMAL_TEXT_SIZE);
    job_put(worker, job, set, index,
            (struct span){text, decimal_format(text, value, mark_of(worker))});
}

void job_put_scaled(struct worker *worker, struct job *job, int set, int index, wide value,
                    wide one) {
    char *text = ARENA_NEW(worker->work.keep, char, DECIMAL_TEXT_SIZE);
    size_t length = scaled_format(text, value, one, mark_of(worker));
    job_put(worker, job, set, index, (struct span){text, length});
}

static struct span label_of(struct worker *worker, const struct job *job) {
    if (job->label.length != 0 || job->line == 0)
        return job->label;
    text_printf(worker_start_cell(worker), "line %s", show_whole(job->line).text);
    return worker_keep_cell(worker);
}

/* For a job that has a kit and whose cells are filled. It lasts as long as the job. */
static const struct grid_entry *grid_entry_of(struct worker *worker, const struct job *job) {
    struct arena *arena = worker->work.keep;
    const struct style *style = &worker->batch->style;
    const int *slots = worker->batch->layout.result_slots[0];
    struct span *keys = ARENA_NEW(arena, struct span, style->grid->keys);
    keys[0] = label_of(worker, job);
    for (int axis = 0; axis < style->grid->keys - 1; axis++) {
        char *value = ARENA_NEW(arena, char, DECIMAL_TEXT_SIZE);
        wide one = column_one(worker->batch->request->axes[axis].column);
        keys[1 + axis] =
            (struct span){value, scaled_format(value, job->point[axis], one, style->mark)};
    }
    struct grid_entry entry = {.table = job->sheet,
                               .line = job->line,
                               .point = job->point_index,
                               .kit = job->kit_index,
                               .hidden = job->hidden,
                               .keys = keys,
                               .answer = job->cells[slots[RESULT_ANSWER]],
                               .status = job->cells[slots[RESULT_STATUS]]};
    return ARENA_COPY(arena, struct grid_entry, &entry, 1);
}

void job_write_row(struct worker *worker, const struct job *job) {
    const struct style *style = &worker->batch->style;
    struct out_row row = {job->cells, .hidden = job->hidden};
    if (style->grid && job->kit_index >= 0)
        row.grid_entry = grid_entry_of(worker, job);
    rows_add(worker->results, style, row);
}

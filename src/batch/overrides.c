#include "batch/overrides.h"

#include "base/words.h"
#include "columns/write_cell.h"

static struct cell_style style_of(const struct batch *batch, const struct sheet *sheet, int cell) {
    const struct style *style = &batch->style;
    bool by_default = style->mark == '.' && style->separator == ',';
    return (struct cell_style){.mark = style->mark,
                               .mark_is_sure = by_default || sheet->notation.mark == style->mark,
                               .unit = cell < 0 ? UNIT_NONE : sheet->binding.meanings[cell].unit};
}

struct cell_style overrides_style(const struct batch *batch, const struct sheet *sheet,
                                  enum column column) {
    return style_of(batch, sheet, column == COLUMN_NONE ? -1 : sheet_cell_of(sheet, column));
}

/* Gives a column its text from the command line, and shows that in the row. */
static void set_field(struct worker *worker, struct job *job, enum column column, struct span text,
                      struct field *fields) {
    int slot = worker->batch->layout.column_slots[column];
    fields[column] = field_of_setting(text);
    if (slot < 0)
        return;
    if (column != COLUMN_KIND) {
        cell_write_setting(worker_draft(worker), worker->work.keep, column, text,
                           overrides_style(worker->batch, job->sheet, column));
        text = worker_keep_draft(worker);
    }
    job->cells[slot] = text;
}

void overrides_apply_settings(struct worker *worker, struct job *job, struct field *fields) {
    const struct request *request = worker->batch->request;
    for (int i = 0; i < request->setting_count; i++) {
        enum column column = request->set_in_order[i];
        enum kind kind;
        /* The user's own word, such as `undead`, is not overwritten: it becomes the row's error. */
        if (column == COLUMN_KIND && !field_is_blank(worker->work.keep, &fields[column]) &&
            !kind_find(trim(fields[column].cell.text), &kind))
            continue;
        set_field(worker, job, column, span_of(request->settings[column]), fields);
    }
}

void overrides_find_point(const struct request *request, int64_t index, decimal *point) {
    for (int i = request->axis_count - 1; i >= 0; i--) {
        point[i] = axis_value(&request->axes[i], index % request->axes[i].count);
        index /= request->axes[i].count;
    }
}

bool overrides_feed_formula(const struct program *program, enum column column) {
    return column != COLUMN_NONE && program_computes(program, column) &&
           (program->slots[program_computed(program, column).slot].givens & column_bit(column));
}

int overrides_apply_axes(struct worker *worker, struct job *job, struct field *fields,
                         struct tweak *tweaks) {
    const struct batch *batch = worker->batch;
    int count = 0;
    for (int i = batch->request->axis_count - 1; i >= 0; i--) {
        const struct axis *axis = &batch->request->axes[i];
        bool whole = axis_is_column(axis);
        bool shown = i < batch->layout.shown_axes;
        cell_write_value(worker_draft(worker), axis->column, job->point[i],
                         whole ? command_line_style : style_of(batch, job->sheet, -1));
        if (whole && shown)
            set_field(worker, job, axis->column, worker_keep_draft(worker), fields);
        else if (whole)
            fields[axis->column] = field_of_setting(worker_keep_draft(worker));
        else if (shown)
            job->cells[batch->layout.axis_slots[i]] = worker_keep_draft(worker);
        if (axis->item.length != 0 && !overrides_feed_formula(&batch->program, axis->column))
            tweaks[count++] =
                (struct tweak){axis->column, axis->item, job->point[i],
                               batch->request->skills && column_is_of_kit(axis->column)};
    }
    return count;
}

static bool spread_over_numbered(struct worker *worker, struct job *job, enum column column) {
    const struct place *place = &job->sheet->binding.places[column];
    int length = column_length(&job->scenario, column);
    for (int i = 0; i < length; i++)
        if (i >= place->count || place->cells[i] < 0)
            return fail_in(&job->problem, column_name(column),
                           "the new values need %d numbered "
                           "columns; add them, or make the column one list",
                           length);
    for (int i = 0; i < place->count; i++) {
        int cell = place->cells[i];
        struct text *draft = worker_draft(worker);
        if (i < length && column_is_numeric(column))
            cell_write_item(draft, &job->scenario, column, i,
                            style_of(worker->batch, job->sheet, cell));
        else if (i < length)
            text_add_span(draft, column == COLUMN_SKILLS ? job->scenario.skills[i].name
                                                         : job->scenario.targets[i].name);
        if (cell >= 0)
            job->cells[layout_slot(&worker->batch->layout, cell)] = worker_keep_draft(worker);
    }
    return true;
}

/* Writes a column back from the scenario, where the command line's text cannot simply stand in its
 * cell: one item has changed, or the list is spread over numbered columns. */
static bool show_column(struct worker *worker, struct job *job, enum column column, bool tweaked) {
    if (!column_is_read(column, job->scenario.kind))
        return true; /* a variable is not */
    int slot = worker->batch->layout.column_slots[column];
    if (job->sheet->binding.places[column].numbered)
        return spread_over_numbered(worker, job, column);
    if (!tweaked || slot < 0)
        return true;
    struct text *draft = worker_draft(worker);
    for (int i = 0; i < column_length(&job->scenario, column); i++) {
        text_add(draft, i > 0 ? "|" : "");
        cell_write_item(draft, &job->scenario, column, i,
                        overrides_style(worker->batch, job->sheet, column));
    }
    job->cells[slot] = worker_keep_draft(worker);
    return true;
}

bool overrides_show(struct worker *worker, struct job *job) {
    const struct request *request = worker->batch->request;
    for (int i = 0; i < request->setting_count; i++)
        if (!show_column(worker, job, request->set_in_order[i], false))
            return false;
    for (int i = 0; i < worker->batch->program.computed_count; i++)
        if (!show_column(worker, job, worker->batch->program.computed[i].column, false))
            return false;
    for (int i = 0; i < worker->batch->layout.shown_axes; i++)
        if (!show_column(worker, job, request->axes[i].column, request->axes[i].item.length != 0))
            return false;
    return true;
}

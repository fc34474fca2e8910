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
                      struct fields *fields) {
    int slot = worker->batch->layout.column_slots[column];
    fields_set(fields, column, field_of_setting(text));
    if (slot < 0)
        return;
    if (column != COLUMN_KIND) {
        cell_write_setting(worker_start_cell(worker), worker->work.keep, column, text,
                           overrides_style(worker->batch, job->sheet, column));
        text = worker_keep_cell(worker);
    }
    job->cells[slot] = text;
}

void overrides_apply_settings(struct worker *worker, struct job *job, struct fields *fields) {
    const struct request *request = worker->batch->request;
    for (int i = 0; i < request->setting_count; i++) {
        enum column column = request->set_in_order[i];
        enum kind kind;
        /* The user's own word, such as `undead`, is not overwritten: it becomes the row's error. */
        if (column == COLUMN_KIND &&
            !field_is_blank(worker->work.keep, fields_get(fields, column)) &&
            !kind_find(trim(fields_get(fields, column)->cell.text), &kind))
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
           (program->slots[program_computed(program, column).slot].givens & COLUMN_BIT(column));
}

int overrides_apply_axes(struct worker *worker, struct job *job, struct fields *fields,
                         struct item_override *overrides) {
    const struct batch *batch = worker->batch;
    int count = 0;
    for (int i = batch->request->axis_count - 1; i >= 0; i--) {
        const struct axis *axis = &batch->request->axes[i];
        bool whole = axis_is_column(axis);
        bool shown = i < batch->layout.shown_axes;
        cell_write_value(worker_start_cell(worker), axis->column, job->point[i],
                         whole ? command_line_style : style_of(batch, job->sheet, -1));
        if (whole && shown)
            set_field(worker, job, axis->column, worker_keep_cell(worker), fields);
        else if (whole)
            fields_set(fields, axis->column, field_of_setting(worker_keep_cell(worker)));
        else if (shown)
            job->cells[batch->layout.axis_slots[i]] = worker_keep_cell(worker);
        if (axis->column != COLUMN_NONE && axis->item.length != 0 &&
            !overrides_feed_formula(&batch->program, axis->column))
            overrides[count++] =
                (struct item_override){axis->column, axis->item, job->point[i],
                                       column_is_of_skill_table(batch->request, axis->column)};
    }
    return count;
}

/* Whether the command line gives the column as a whole. */
static bool is_replaced(const struct batch *batch, enum column column) {
    return request_gives(batch->request, column) || program_computes(&batch->program, column);
}

static void empty_column(struct worker *worker, struct job *job, enum column column,
                         struct fields *fields) {
    const struct place *place = &job->sheet->binding.places[column];
    fields_set(fields, column, (struct field){0});
    for (int i = 0; i < place->count; i++)
        if (place->cells[i] >= 0)
            job->cells[layout_slot(&worker->batch->layout, place->cells[i])] = span_of("");
}

static bool replace_ends(struct worker *worker, struct job *job, enum side side,
                         struct fields *fields) {
    const struct batch *batch = worker->batch;
    enum column damage = column_for_side(COLUMN_DAMAGE, side);
    enum column least = column_for_side(COLUMN_MIN_DAMAGE, side);
    enum column most = column_for_side(COLUMN_MAX_DAMAGE, side);
    const struct field *field = fields_get(fields, least);
    struct diagnostic ignored;
    struct reading_row row = {.arena = worker->work.keep, .diagnostic = &ignored};
    enum kind kind;
    if (field->origin == ORIGIN_NONE || !is_replaced(batch, damage) || is_replaced(batch, least) ||
        field_is_blank(row.arena, field) ||
        !row_read_kind(&row, fields_get(fields, COLUMN_KIND), &kind) ||
        !column_is_read(least, kind))
        return true;
    if (!request_gives(batch->request, damage) &&
        program_formula(&batch->program, program_computed(&batch->program, damage).slot)
            ->names_itself)
        return fail_in(&job->diagnostic, column_name(damage),
                       "--let starts from it, but %s and %s stand in its place; "
                       "give each of those a --let too",
                       column_name(least), column_name(most));
    empty_column(worker, job, least, fields);
    if (!is_replaced(batch, most))
        empty_column(worker, job, most, fields);
    return true;
}

bool overrides_replace_ends(struct worker *worker, struct job *job, struct fields *fields) {
    return replace_ends(worker, job, SIDE_PLAYER, fields) &&
           replace_ends(worker, job, SIDE_ENEMY, fields);
}

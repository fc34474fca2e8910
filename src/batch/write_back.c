#include "batch/write_back.h"

#include "base/words.h"
#include "batch/overrides.h"
#include "rules/column_values.h"

struct row {
    struct worker *worker;
    struct job *job;
    const struct field *fields;
};

/* The output cell that holds the whole column, or -1. */
static int slot_of(const struct row *row, enum column column) {
    const struct layout *layout = &row->worker->batch->layout;
    int cell = sheet_cell_of(row->job->sheet, column);
    return layout->column_slots[column] >= 0 || cell < 0 ? layout->column_slots[column]
                                                         : layout_slot(layout, cell);
}

/* A column of words other than names, such as `after`, is not kept as text in the scenario. */
static struct span word_of(const struct row *row, enum column column, int index) {
    const struct field *field = &row->fields[column];
    const char *separators = field->notation.commas == COMMAS_ALWAYS ? ",|" : "|";
    struct diagnostic ignored;
    struct list list;
    struct arena *arena = row->worker->work.keep;
    struct arena_mark mark = arena_mark(arena);
    struct span word = {0};
    if (list_cut(arena, field->cell.text, separators, &list, &ignored) &&
        (list.count == 1 || index < list.count))
        word = list.items[list.count == 1 ? 0 : index].text;
    arena_release(arena, mark);
    return word;
}

static void write_item(const struct row *row, struct text *text, enum column column, int index,
                       struct cell_style style) {
    const struct scenario *scenario = &row->job->scenario;
    if (kind_reads(scenario->kind, RULE_CHANCE) && column_is_of_roll(column) &&
        slot_of(row, COLUMN_MAX_DAMAGE) < 0)
        cell_write_roll(text, scenario, index, style);
    else if (column_is_numeric(column))
        cell_write_item(text, scenario, column, index, style);
    else if (column == COLUMN_SKILLS)
        text_add_span(text, scenario->player.skills[index].name);
    else if (column == COLUMN_TARGETS)
        text_add_span(text, scenario->targets[index].name);
    else
        text_add_span(text, word_of(row, column, index));
}

static bool spread_over_numbered(const struct row *row, enum column column) {
    struct worker *worker = row->worker;
    struct job *job = row->job;
    const struct place *place = &job->sheet->binding.places[column];
    int length = column_length(&job->scenario, column);
    for (int i = 0; i < length; i++)
        if (i >= place->count || place->cells[i] < 0)
            return fail_in(&job->diagnostic, column_name(column),
                           "the new values need %d numbered "
                           "columns; add them, or make the column one list",
                           length);
    struct cell_style style = overrides_style(worker->batch, job->sheet, column);
    for (int i = 0; i < place->count; i++) {
        int cell = place->cells[i];
        if (cell < 0)
            continue;
        struct text *draft = worker_draft(worker);
        style.unit = job->sheet->binding.meanings[cell].unit;
        if (i < length)
            write_item(row, draft, column, i, style);
        job->cells[layout_slot(&worker->batch->layout, cell)] = worker_keep_draft(worker);
    }
    return true;
}

static bool write_column(const struct row *row, enum column column) {
    struct job *job = row->job;
    if (job->sheet->binding.places[column].numbered)
        return spread_over_numbered(row, column);
    if (slot_of(row, column) < 0)
        return true;
    struct text *draft = worker_draft(row->worker);
    for (int i = 0; i < column_length(&job->scenario, column); i++) {
        text_add(draft, i > 0 ? "|" : "");
        write_item(row, draft, column, i, overrides_style(row->worker->batch, job->sheet, column));
    }
    job->cells[slot_of(row, column)] = worker_keep_draft(row->worker);
    return true;
}

/* One roll may lie in three columns, which must agree. A min_damage outranks damage. */
static bool write_rolls(const struct row *row, enum column changed) {
    const struct field *least = &row->fields[COLUMN_MIN_DAMAGE];
    bool has_least =
        changed == COLUMN_MIN_DAMAGE ||
        (least->origin != ORIGIN_NONE && !field_is_blank(row->worker->work.keep, least));
    return (!has_least || write_column(row, COLUMN_MIN_DAMAGE)) &&
           ((has_least && changed != COLUMN_DAMAGE) || write_column(row, COLUMN_DAMAGE)) &&
           write_column(row, COLUMN_MAX_DAMAGE);
}

/* Unless one item has changed, the command line's text already stands in a cell of its own. */
static bool write_changed(const struct row *row, enum column column, bool one_item) {
    const struct job *job = row->job;
    if (!column_is_read(column, job->scenario.kind) ||
        (!one_item && !job->sheet->binding.places[column].numbered))
        return true;
    if (job->loadout && column_is_of_kit(column)) {
        /* Such a row holds a skill's column only as a setting or a formula shows it. */
        return row->worker->batch->layout.column_slots[column] < 0 || write_column(row, column);
    }
    return kind_reads(job->scenario.kind, RULE_CHANCE) && column_is_of_roll(column)
               ? write_rolls(row, column)
               : write_column(row, column);
}

bool write_back(struct worker *worker, struct job *job, const struct field *fields) {
    const struct batch *batch = worker->batch;
    const struct request *request = batch->request;
    struct row row = {worker, job, fields};
    for (int i = 0; i < request->setting_count; i++)
        if (!write_changed(&row, request->set_in_order[i], false))
            return false;
    for (int i = 0; i < batch->program.computed_count; i++)
        if (!write_changed(&row, batch->program.computed[i].column, false))
            return false;
    for (int i = 0; i < batch->layout.shown_axes; i++)
        if (!write_changed(&row, request->axes[i].column, request->axes[i].item.length != 0))
            return false;
    return true;
}

#include "batch/write_back.h"

#include "base/words.h"
#include "batch/overrides.h"
#include "columns/number.h"
#include "rules/column_values.h"

struct row {
    struct worker *worker;
    struct job *job;
    const struct fields *fields;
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
    const struct field *field = fields_get(row->fields, column);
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
    enum side side = column_side(column);
    struct scenario view = scenario_with_skills_of(scenario, side);
    if (kind_reads(scenario->kind, RULE_CHANCE) && column_is_of_roll(column) &&
        slot_of(row, column_for_side(COLUMN_MAX_DAMAGE, side)) < 0)
        cell_write_roll(text, &view, index, style);
    else if (column_is_numeric(column))
        cell_write_item(text, scenario, column, index, style);
    else if (column_is_either(column, COLUMN_SKILLS))
        text_add_span(text, view.player.skills[index].name);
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
        struct text *cell_buffer = worker_start_cell(worker);
        style.unit = job->sheet->binding.meanings[cell].unit;
        if (i < length)
            write_item(row, cell_buffer, column, i, style);
        job->cells[layout_slot(&worker->batch->layout, cell)] = worker_keep_cell(worker);
    }
    return true;
}

static bool write_column(const struct row *row, enum column column) {
    struct job *job = row->job;
    if (job->sheet->binding.places[column].numbered)
        return spread_over_numbered(row, column);
    if (slot_of(row, column) < 0)
        return true;
    struct text *cell_buffer = worker_start_cell(row->worker);
    for (int i = 0; i < column_length(&job->scenario, column); i++) {
        text_add(cell_buffer, i > 0 ? "|" : "");
        write_item(row, cell_buffer, column, i,
                   overrides_style(row->worker->batch, job->sheet, column));
    }
    job->cells[slot_of(row, column)] = worker_keep_cell(row->worker);
    return true;
}

/* One roll may lie in three columns, which must agree. A min_damage outranks damage. */
static bool write_rolls(const struct row *row, enum column changed) {
    enum side side = column_side(changed);
    enum column damage = column_for_side(COLUMN_DAMAGE, side);
    enum column least = column_for_side(COLUMN_MIN_DAMAGE, side);
    const struct field *field = fields_get(row->fields, least);
    bool has_least = changed == least || (field->origin != ORIGIN_NONE &&
                                          !field_is_blank(row->worker->work.keep, field));
    return (!has_least || write_column(row, least)) &&
           ((has_least && changed != damage) || write_column(row, damage)) &&
           write_column(row, column_for_side(COLUMN_MAX_DAMAGE, side));
}

/* Unless one item has changed, the command line's text already stands in a cell of its own. */
static bool write_changed(const struct row *row, enum column column, bool one_item) {
    const struct job *job = row->job;
    if (!column_is_read(column, job->scenario.kind) ||
        (!one_item && !job->sheet->binding.places[column].numbered))
        return true;
    if (one_item && column_is_of_skill_table(row->worker->batch->request, column)) {
        /* Such a row holds a skill's column only as a setting or a formula shows it. */
        return row->worker->batch->layout.column_slots[column] < 0 || write_column(row, column);
    }
    return kind_reads(job->scenario.kind, RULE_CHANCE) && column_is_of_roll(column)
               ? write_rolls(row, column)
               : write_column(row, column);
}

bool write_back(struct worker *worker, struct job *job, const struct fields *fields) {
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

/* ---- Respelling ---- */

/* The digits at the start, and the marks between them. */
static struct span number_at(struct span text) {
    size_t end = 0;
    while (end < text.length &&
           (is_digit(text.bytes[end]) || (end > 0 && span_has(span_of(".,"), text.bytes[end]) &&
                                          end + 1 < text.length && is_digit(text.bytes[end + 1]))))
        end++;
    return span_cut(text, 0, end);
}

/* Writes a number without groups, and so that it needs no other to settle its mark. */
static void add_number(struct text *text, struct span typed, char from, char to) {
    struct number number;
    bool in_doubt = number_read(typed, 0, UNIT_NONE, &number) == NUMBER_AMBIGUOUS;
    if ((from == to && !in_doubt) || (from == '.' && span_has(typed, ',')) ||
        number_read(typed, from, UNIT_NONE, &number) != NUMBER_OK) {
        text_add_span(text, typed);
        return;
    }
    if (in_doubt) {
        number_write(text, number.value, to, false);
        return;
    }
    /* A lone point is decimal in any file. All digits stay, since a chance has more than six. */
    bool has_groups =
        span_has(typed, ',') || span_has(span_from(typed, span_find(typed, '.') + 1), '.');
    for (size_t at = 0; at < typed.length; at++)
        if (typed.bytes[at] != '.' || !has_groups)
            text_add_char(text, (char)(typed.bytes[at] == ',' ? to : typed.bytes[at]));
}

static bool is_one_number(struct span cell) {
    cell = span_from(cell, span_starts(cell, "-"));
    return number_at(cell).length + span_ends(cell, "%") == cell.length;
}

/* An output cell of a numeric column. */
struct numeric_cell {
    struct span *text;
    enum column column;
};

static bool has_comma_list(const struct job *job, struct numeric_cell cell) {
    if (job->sheet->notation.commas == COMMAS_DECIMAL || !span_has(*cell.text, ',') ||
        span_has(*cell.text, '|') || job->sheet->binding.places[cell.column].numbered)
        return false;
    int items = 1;
    for (size_t at = 0; at < cell.text->length; at++)
        items += cell.text->bytes[at] == ',';
    return !job->valid || span_has(*cell.text, ' ') ||
           column_length(&job->scenario, cell.column) == items;
}

/* In a workbook, a cell that is one number needs no mark, and text has the point. */
static void respell_cell(struct worker *worker, const struct job *job, struct numeric_cell cell) {
    const struct style *style = &worker->batch->style;
    bool in_workbook = style->format == FORMAT_XLSX;
    bool has_comma = span_has(*cell.text, ',');
    char from = (char)(!job->sheet->notation.mark && has_comma ? ',' : style->mark);
    if ((!has_comma && !span_has(*cell.text, '.')) || has_comma_list(job, cell) ||
        (in_workbook && from == style->mark && is_one_number(*cell.text)))
        return;
    struct text *cell_buffer = worker_start_cell(worker);
    for (struct span rest = *cell.text; rest.length != 0;) {
        struct span number = number_at(rest);
        if (number.length == 0)
            text_add_char(cell_buffer, rest.bytes[0]);
        else
            add_number(cell_buffer, number, from, (char)(in_workbook ? '.' : style->mark));
        rest = span_from(rest, number.length ? number.length : 1);
    }
    *cell.text = worker_keep_cell(worker);
}

/* Returns their count. */
static int find_cells(const struct layout *layout, struct job *job, struct numeric_cell *cells) {
    int count = 0;
    for (int cell = 0; cell < job->sheet->binding.count; cell++) {
        enum column column = sheet_column_of(job->sheet, cell);
        if (column != COLUMN_NONE && column_is_numeric(column))
            cells[count++] = (struct numeric_cell){&job->cells[layout_slot(layout, cell)], column};
    }
    for (enum column column = 0; column < COLUMN_KIT; column++)
        if (column_is_numeric(column) && layout->column_slots[column] >= 0 &&
            sheet_cell_of(job->sheet, column) < 0)
            cells[count++] =
                (struct numeric_cell){&job->cells[layout->column_slots[column]], column};
    return count;
}

static bool is_numeric_in(const struct sheet *sheet, enum column column) {
    return column < COLUMN_KIT && column_is_numeric(column) &&
           (!sheet || sheet_cell_of(sheet, column) >= 0);
}

/* Whether the command line gives a numeric column; with a sheet, one of its own. */
static bool changes_numbers(const struct batch *batch, const struct sheet *sheet) {
    const struct request *request = batch->request;
    bool changes = false;
    for (int i = 0; i < request->setting_count; i++)
        changes |= is_numeric_in(sheet, request->set_in_order[i]);
    for (int i = 0; i < batch->program.computed_count; i++)
        changes |= is_numeric_in(sheet, batch->program.computed[i].column);
    for (int i = 0; i < request->axis_count; i++)
        changes |= is_numeric_in(sheet, request->axes[i].column);
    return changes;
}

static bool settles_mark(struct worker *worker, const struct numeric_cell *cells, int count) {
    const struct style *style = &worker->batch->style;
    struct evidence evidence = {0};
    for (int i = 0; i < count; i++)
        evidence_add(&evidence, worker->work.keep, *cells[i].text);
    return notation_settle(&evidence, style->separator, 0).mark == style->mark;
}

void respell_row(struct worker *worker, struct job *job) {
    const struct batch *batch = worker->batch;
    const struct style *style = &batch->style;
    char mark = job->sheet->notation.mark;
    bool in_workbook = style->format == FORMAT_XLSX;
    /* What gcsolve writes with a point would settle the mark of a file that has left it open. */
    bool adds_points = !mark && style->mark == '.' && job->valid && changes_numbers(batch, NULL);
    bool changes_mark = in_workbook ? mark != '.' : adds_points;
    bool may_lose_mark = !in_workbook && mark == style->mark && !batch->request->mark &&
                         (mark == ',' || style->separator != ',') &&
                         changes_numbers(batch, job->sheet);
    if ((!changes_mark && !may_lose_mark) || (mark && mark != style->mark))
        return;
    struct numeric_cell *cells =
        ARENA_NEW(worker->work.keep, struct numeric_cell, job->sheet->binding.count + COLUMN_COUNT);
    int count = find_cells(&batch->layout, job, cells);
    if (!changes_mark && settles_mark(worker, cells, count))
        return;
    for (int i = 0; i < count; i++)
        respell_cell(worker, job, cells[i]);
}

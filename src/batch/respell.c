#include "batch/respell.h"

#include "base/words.h"
#include "columns/number.h"
#include "rules/column_values.h"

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
    struct text *draft = worker_draft(worker);
    for (struct span rest = *cell.text; rest.length != 0;) {
        struct span number = number_at(rest);
        if (number.length == 0)
            text_add_char(draft, rest.bytes[0]);
        else
            add_number(draft, number, from, (char)(in_workbook ? '.' : style->mark));
        rest = span_from(rest, number.length ? number.length : 1);
    }
    *cell.text = worker_keep_draft(worker);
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

/* Whether the command line gives a numeric column; with a sheet, one of its own. */
static bool changes_numbers(const struct batch *batch, const struct sheet *sheet) {
    for (enum column column = 0; column < COLUMN_KIT; column++) {
        bool changed =
            batch->request->settings[column] || program_computes(&batch->program, column);
        for (int axis = 0; axis < batch->request->axis_count; axis++)
            changed |= batch->request->axes[axis].column == column;
        if (changed && column_is_numeric(column) && (!sheet || sheet_cell_of(sheet, column) >= 0))
            return true;
    }
    return false;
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

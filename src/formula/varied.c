#include "formula/varied.h"

#include "columns/number.h"

static const struct sheet *sheet_of(const struct program *program, enum table table, int further) {
    return further >= 0 ? program->further[further].sheet : program->sheets[table];
}

/* The cell that the name means in `varied`'s table, by its header or else as a column. */
static int cell_named(struct arena *arena, const struct program *program,
                      const struct varied *varied, struct span name) {
    const struct sheet *sheet = sheet_of(program, varied->table, varied->further);
    if (!sheet)
        return HEADER_ABSENT;
    if (varied->further >= 0)
        name = further_header(arena, program->further[varied->further].option, name);
    int cell = sheet_find_header(arena, sheet, name);
    enum column column = column_find_typed(word_key(arena, name));
    return cell == HEADER_ABSENT && column != COLUMN_NONE ? sheet_cell_of(sheet, column) : cell;
}

/* Finds the one table that has the header, or else the one in which formulas name it. */
static bool choose_table(struct arena *arena, const struct program *program, struct span name,
                         struct varied *varied, struct diagnostic *diagnostic) {
    int best = 0;
    int ties = 0;
    for (int i = 0; i < TABLE_COUNT + program->request->tables.further_count; i++) {
        struct varied other = *varied;
        other.table = (enum table)wide_min(i, TABLE_ANY);
        other.further = (int)wide_max(i - TABLE_COUNT, -1);
        other.cell = cell_named(arena, program, &other, name);
        int rank = other.cell < 0 ? 0
                                  : 1 + sheet_of(program, other.table, other.further)
                                            ->binding.uses[other.cell]
                                            .in_formula;
        ties += rank == best;
        if (rank > best) {
            *varied = other;
            best = rank;
            ties = 0;
        }
    }
    return best == 0 || ties == 0 ||
           fail(diagnostic,
                "two tables have this header; put skill., kit., enemy. or a table's name in front");
}

static bool check_cell(struct arena *arena, const struct program *program, struct span name,
                       struct varied *varied, struct diagnostic *diagnostic) {
    if (varied->cell < 0)
        return fail(
            diagnostic,
            "it names no column, no variable that a formula uses, and no one header of a table");
    const struct sheet *sheet = sheet_of(program, varied->table, varied->further);
    struct meaning meaning = sheet->binding.meanings[varied->cell];
    enum column column = sheet_column_of(sheet, varied->cell);
    if (varied->table == TABLE_ROW && varied->item.length != 0)
        return fail(diagnostic, "a cell of the row is varied as a whole; leave the [ ] out");
    if (varied->table == TABLE_SKILL && varied->item.length != 0 && column != COLUMN_NONE &&
        column_is_kit_wide(column))
        return fail(diagnostic, "a kit has one %s for all its skills; leave the [ ] out",
                    column_name(column));
    if (column == COLUMN_NONE || !column_is_numeric(column))
        return true;
    varied->column = column;
    bool hides_unit =
        *unit_remark(meaning.unit) && column_find_typed(word_key(arena, name)) == column;
    if (meaning.number >= 0 || hides_unit)
        return fail(diagnostic, "vary the column instead: --vary %s%s=VALUES", column_name(column),
                    meaning.number >= 0 ? "[N]" : "");
    return true;
}

static bool find_cell(struct arena *arena, const struct program *program, const struct axis *axis,
                      struct varied *varied, struct diagnostic *diagnostic) {
    struct span name = axis->name;
    *varied = (struct varied){.table = syntax_take_prefix(&name),
                              .further = -1,
                              .cell = HEADER_ABSENT,
                              .column = COLUMN_NONE,
                              .item = axis->item,
                              .axis = -1};
    if (varied->table == TABLE_ANY)
        varied->further = further_take_prefix(&program->request->tables, &name);
    bool prefixed = name.length < axis->name.length;
    if (span_starts(name, "["))
        name = without_brackets(name);
    if (prefixed)
        varied->cell = cell_named(arena, program, varied, name);
    return (prefixed || choose_table(arena, program, name, varied, diagnostic)) &&
           check_cell(arena, program, name, varied, diagnostic);
}

/* A result file shows a varied cell of another table in a column such as kit.attack. Its rows keep
 * that value, so that they solve to their own answers. */
static void find_shown(struct arena *arena, struct program *program) {
    const struct sheet *sheet = program->sheets[TABLE_ROW];
    int status = sheet_result_cell(sheet, "status");
    for (int cell = 0; cell < status && program->varied_count < AXES_MAX; cell++) {
        struct varied *varied = &program->varied[program->varied_count];
        struct diagnostic ignored;
        struct axis axis;
        axis_name(arena, header_text(sheet->header.cells, cell), &axis);
        if (sheet->binding.uses[cell].ignored || axis.column != COLUMN_NONE ||
            (!span_has(axis.name, '.') && axis.item.length == 0) ||
            !find_cell(arena, program, &axis, varied, &ignored) || varied->table == TABLE_ROW)
            continue;
        varied->shown_in = cell;
        varied->depends = ON_ROW;
        program->varied_count++;
    }
}

static bool same_cell(const struct varied *a, const struct varied *b) {
    return a->table == b->table && a->further == b->further && a->cell == b->cell &&
           same_word(a->item, b->item);
}

static bool blame_axis(const struct axis *axis, struct diagnostic *diagnostic) {
    struct diagnostic cause = *diagnostic;
    return fail(diagnostic, "--vary %s: %s", quote(axis->label).text, cause.text);
}

bool varied_find(struct arena *arena, struct program *program, struct diagnostic *diagnostic) {
    const struct request *request = program->request;
    if (!request->parsed)
        return true;
    for (int i = 0; i < request->axis_count; i++) {
        struct varied *varied = &program->varied[program->varied_count];
        if (request->axes[i].column != COLUMN_NONE || request->parsed->uses_axis[i])
            continue;
        bool found = find_cell(arena, program, &request->axes[i], varied, diagnostic);
        for (const struct varied *other = program->varied; found && other < varied; other++)
            found = !same_cell(other, varied) || fail(diagnostic, "it is varied already");
        if (!found) {
            program->misses_row = true;
            return blame_axis(&request->axes[i], diagnostic);
        }
        varied->axis = i;
        varied->depends = depends_of_axis(request, i);
        program->varied_count++;
    }
    find_shown(arena, program);
    return true;
}

static bool is_cell(const struct varied *varied, enum table table, int further, int cell) {
    return varied->table == table && varied->further == further &&
           (cell == ANY_CELL || varied->cell == cell);
}

static bool is_of_slot(const struct varied *varied, const struct slot *slot) {
    if (slot->source == FROM_HEADER)
        return is_cell(varied, slot->table, -1, slot->index);
    return (slot->source == FROM_COLUMN || slot->source == FROM_GIVEN) &&
           slot->column != COLUMN_NONE && varied->column == slot->column;
}

unsigned varied_enter(struct program *program, enum table table, int further, int cell) {
    unsigned depends = 0;
    for (struct varied *varied = program->varied; varied < program->varied + program->varied_count;
         varied++) {
        if (is_cell(varied, table, further, cell)) {
            varied->is_read = true;
            depends |= varied->depends;
        }
    }
    return depends;
}

void varied_enter_slot(struct program *program, struct slot *slot) {
    if (slot->source == FROM_GIVEN && request_gives(program->request, slot->column))
        return;
    for (struct varied *varied = program->varied; varied < program->varied + program->varied_count;
         varied++) {
        if (is_of_slot(varied, slot)) {
            varied->is_read = true;
            slot->depends |= varied->depends;
        }
    }
}

static bool has_row(struct arena *arena, const struct further_table *table,
                    const struct varied *varied) {
    for (int row = 0; row < table->count; row++)
        if (varied_means_row(arena, varied, table->sheet, &table->records[row]))
            return true;
    return false;
}

bool varied_check(struct arena *arena, const struct program *program,
                  struct diagnostic *diagnostic) {
    for (int i = 0; i < program->varied_count && program->varied[i].axis >= 0; i++) {
        const struct varied *varied = &program->varied[i];
        if (!varied->is_read)
            fail(diagnostic, "no formula uses this cell");
        else if (varied->further >= 0 &&
                 !has_row(arena, &program->further[varied->further], varied))
            fail(diagnostic,
                 "no row of the table has this in its first cell, or as its name or id");
        else
            continue;
        return blame_axis(&program->request->axes[varied->axis], diagnostic);
    }
    return true;
}

bool varied_has(const struct program *program, int further, int cell) {
    for (int i = 0; i < program->varied_count; i++)
        if (is_cell(&program->varied[i], TABLE_ANY, further, cell))
            return true;
    return false;
}

static bool names_row(const struct varied *varied, const struct sheet *sheet, int cell) {
    if (varied->further >= 0)
        return cell == 0 || is_among(sheet->binding.uses[cell].key, "name id key");
    return cell == sheet_cell_of(sheet, role_name_column(sheet->vocabulary.role));
}

bool varied_means_row(struct arena *arena, const struct varied *varied, const struct sheet *sheet,
                      const struct record *record) {
    struct arena_mark mark = arena_mark(arena);
    bool meant = varied->item.length == 0;
    for (int cell = 0; cell < sheet->binding.count && !meant; cell++)
        meant = names_row(varied, sheet, cell) &&
                text_compare(arena, varied->item, trim(sheet_item(sheet, record, cell).text)) == 0;
    arena_release(arena, mark);
    return meant;
}

/* Whether `varied` is in force in the row, and outranks `best`. A --vary outranks a result file,
 * and one for a single row outranks one for all. */
static bool takes_over(const struct scope *scope, const struct varied *varied,
                       const struct record *record, const struct varied *best) {
    if (best && (varied->item.length == 0 || (best->axis >= 0 && varied->axis < 0)))
        return false;
    if (varied->axis < 0 &&
        trim(record_cell(scope->records[TABLE_ROW], varied->shown_in)).length == 0)
        return false;
    return varied->item.length == 0 ||
           (record &&
            varied_means_row(scope->scratch, varied,
                             sheet_of(scope->program, varied->table, varied->further), record));
}

const struct varied *varied_of_slot(const struct scope *scope, const struct slot *slot) {
    const struct varied *best = NULL;
    for (int i = 0; i < scope->program->varied_count; i++) {
        const struct varied *varied = &scope->program->varied[i];
        if (is_of_slot(varied, slot) &&
            takes_over(scope, varied, scope->records[varied->table], best))
            best = varied;
    }
    return best;
}

const struct varied *varied_of_further(const struct scope *scope, int further,
                                       const struct record *record, int cell) {
    const struct varied *best = NULL;
    for (int i = 0; i < scope->program->varied_count; i++) {
        const struct varied *varied = &scope->program->varied[i];
        if (is_cell(varied, TABLE_ANY, further, cell) && takes_over(scope, varied, record, best))
            best = varied;
    }
    return best;
}

struct field varied_field(const struct scope *scope, struct arena *arena,
                          const struct varied *varied, enum unit unit) {
    struct field field = {.origin = ORIGIN_CELL, .notation = command_line_notation};
    if (varied->axis >= 0) {
        field.cell.text =
            span_of(arena_string(arena, span_of(show(scope->point[varied->axis]).text)));
    } else {
        field.cell =
            sheet_item(scope->sheets[TABLE_ROW], scope->records[TABLE_ROW], varied->shown_in);
        field.notation = scope->sheets[TABLE_ROW]->notation;
    }
    field.cell.unit = unit;
    return field;
}

#include "kits/kit_wide.h"

#include "columns/number.h"

/* Leaves `kit_column` as it is for a blank. */
static bool read_cell(const struct scope *scope, enum table table, const struct record *record,
                      struct kit_column *kit_column) {
    const struct sheet *sheet = scope->sheets[table];
    struct field field = sheet_field(scope->keep, sheet, record, kit_column->column);
    const char *name = role_column_name(ROLE_SKILLS, kit_column->column);
    if (field.origin == ORIGIN_CLASH) {
        fail_in(scope->diagnostic, name, "two headers name it; choose with --map %s=HEADER", name);
        return diagnostic_at(scope->diagnostic, sheet->name, sheet->header.line);
    }
    if (!sheet_check_column(sheet, record, kit_column->column, scope->diagnostic))
        return diagnostic_at(scope->diagnostic, sheet->name, record->line);
    field.cell.text = number_normalise(scope->keep, field.cell.text);
    if (field.origin != ORIGIN_NONE && !number_is_blank(field.cell.text)) {
        field.origin = ORIGIN_CELL;
        *kit_column = (struct kit_column){kit_column->column, field, .file = sheet->name,
                                          .line = record->line};
    }
    return true;
}

static bool agree(const struct field *a, const struct field *b) {
    struct number first;
    struct number second;
    return span_equal(a->cell.text, b->cell.text) ||
           (number_read(a->cell.text, a->notation.mark, UNIT_NONE, &first) == NUMBER_OK &&
            number_read(b->cell.text, b->notation.mark, UNIT_NONE, &second) == NUMBER_OK &&
            first.value == second.value);
}

static bool read_among(const struct scope *scope, const struct member *members, int count,
                       struct kit_column *kit_column) {
    const char *name = role_column_name(ROLE_SKILLS, kit_column->column);
    for (int i = 0; i < count; i++) {
        struct kit_column other = {.column = kit_column->column};
        if (!read_cell(scope, TABLE_SKILL, members[i].record, &other))
            return false;
        if (kit_column->field.origin == ORIGIN_NONE)
            *kit_column = other;
        if (other.field.origin == ORIGIN_NONE || agree(&kit_column->field, &other.field))
            continue;
        fail_in(scope->diagnostic, name, "%s differs from %s on line %s; a kit has one %s",
                quote(other.field.cell.text).text, quote(kit_column->field.cell.text).text,
                show_whole(kit_column->line).text, name);
        return diagnostic_at(scope->diagnostic, other.file, other.line);
    }
    return true;
}

bool kit_wide_read(const struct scope *scope, const struct member *members, int count,
                   enum column column, struct kit_column *kit_column) {
    const struct record *own = scope->records[TABLE_KIT];
    *kit_column = (struct kit_column){.column = column};
    bool read = !own || read_cell(scope, TABLE_KIT, own, kit_column);
    if (read && kit_column->field.origin == ORIGIN_NONE &&
        sheet_cell_of(scope->sheets[TABLE_SKILL], column) >= 0)
        read = read_among(scope, members, count, kit_column);
    if (!read)
        kit_column->field.origin = ORIGIN_CLASH;
    return read;
}

const struct field *kit_wide_fields(const struct scope *scope, const struct member *members,
                                    int count) {
    struct field *fields = NULL;
    for (int i = 0; i < scope->program->slot_count; i++) {
        const struct slot *slot = &scope->program->slots[i];
        if (slot->table != TABLE_KIT || (slot->source != FROM_COLUMN && slot->source != FROM_GIVEN))
            continue;
        struct kit_column kit_column;
        kit_wide_read(scope, members, count, slot->column, &kit_column);
        if (!fields)
            fields = ARENA_ZERO(scope->keep, struct field, COLUMN_COUNT);
        fields[slot->column] = kit_column.field;
    }
    return fields;
}

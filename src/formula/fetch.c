#include "formula/fetch.h"

#include "base/words.h"
#include "columns/roll_text.h"
#include "formula/defaults.h"
#include "formula/varied.h"

static struct value *of_axis(struct scope *scope, int axis) {
    wide number = scope->point[axis];
    bool is_chance = column_one(scope->program->request->axes[axis].column) == CHANCE_ONE;
    struct value *value = value_new(scope->keep, 1);
    if (number == NO_LIMIT)
        *value->items->hits = atom_of_no_cap();
    else if (is_chance)
        *value->items->hits =
            atom_of_number((struct fraction){(int64_t)number, (int64_t)CHANCE_ONE, NULL});
    else
        *value->items->hits = atom_of_number(fraction_of_decimal(scope->keep, number));
    return value;
}

static struct value *of_typed(struct arena *arena, struct span text) {
    struct field field = field_of_setting(text);
    return value_read(arena, &field, false);
}

/* Text that is one item, whatever separators it holds. */
static struct value *of_word(struct arena *arena, struct span text) {
    struct value *value = value_new(arena, 1);
    *value->items->hits = atom_read(arena, (struct item){.text = text}, '.');
    return value;
}

/* Whether one number is a likelier reading of a cell than a list. */
static bool is_single(const struct program *program, const struct slot *slot) {
    if (slot->table != TABLE_ROW)
        return true;
    enum kind kind = request_kind(program->request);
    bool one_target = kind != KIND_NONE && !kind_has_groups(kind);
    if (slot->column == COLUMN_NONE)
        return one_target && program->sheets[TABLE_SKILL];
    enum extent extent = column_specs[slot->column].extent;
    return extent == PER_ROW || (extent == PER_TARGET && one_target);
}

/* The words that a column takes for 0. */
static bool means_zero(const struct slot *slot, struct span text) {
    return (slot->column == COLUMN_CAST && is_among(text, "instant")) ||
           (column_is_either(slot->column, COLUMN_DAMAGE) && table_has_skills(slot->table) &&
            is_among(text, "none passive"));
}

/* Reads the words of a value as its slot has them. */
static struct value *with_words_of(const struct slot *slot, struct value *value) {
    if (slot->table != TABLE_ROW)
        value_join_words(value);
    for (int i = 0; i < value->count; i++) {
        struct atom *atom = value->items[i].hits;
        if (!atom->is_number && means_zero(slot, atom->text)) {
            atom->is_number = true;
            atom->number = fraction_whole(0);
        }
    }
    return value;
}

static struct value *of_field(const struct scope *scope, const struct slot *slot,
                              const struct field *field) {
    return with_words_of(slot, value_read(scope->keep, field, is_single(scope->program, slot)));
}

static struct value *blame(struct scope *scope, const struct slot *slot) {
    scope->blamed = slot->table;
    return NULL;
}

/* A date is no number, but can be compared as text. */
struct value *fetch_cell(struct scope *scope, struct arena *arena, const struct sheet *sheet,
                         const struct record *record, int cell, const struct varied *varied,
                         bool single) {
    struct field field = {.cell = {.text = sheet_item(sheet, record, cell).text},
                          .origin = ORIGIN_CELL,
                          .notation = sheet->notation};
    field.notation.grouped = sheet->grouped[cell];
    if (varied)
        field = varied_field(scope, arena, varied, UNIT_NONE);
    if (varied || record_check_cell(record, cell, true, scope->diagnostic))
        return value_read(arena, &field, single);
    if (record_type(record, cell) != CELL_DATE)
        return NULL;
    struct value *value = value_new(arena, 1);
    *value->items->hits =
        (struct atom){.text = field.cell.text,
                      .why_unread = arena_string(arena, span_of(scope->diagnostic->text)),
                      .is_text = true};
    return value;
}

static struct value *of_cell(struct scope *scope, const struct slot *slot) {
    struct value *value =
        fetch_cell(scope, scope->keep, scope->sheets[slot->table], scope->records[slot->table],
                   slot->index, varied_of_slot(scope, slot), is_single(scope->program, slot));
    return value ? with_words_of(slot, value) : blame(scope, slot);
}

/* How many items a column of the row has, as its setting or its cells give it; 0 if none. */
static int count_items(const struct scope *scope, enum column column) {
    const char *setting = scope->program->request->settings[column];
    struct field field = setting ? field_of_setting(span_of(setting))
                                 : sheet_field(scope->keep, scope->sheets[TABLE_ROW],
                                               scope->records[TABLE_ROW], column);
    struct diagnostic ignored;
    struct reading_row row = {.arena = scope->keep, .diagnostic = &ignored};
    struct list list;
    if (field.origin == ORIGIN_NONE || field.origin == ORIGIN_CLASH ||
        field_is_blank(scope->keep, &field) ||
        roll_split(&row, &field, column, 0, &list) != SPLIT_OK)
        return 0;
    return list.count;
}

/* How many skills or targets the row has for this column. */
static int full_length(const struct scope *scope, enum column column) {
    if (column_specs[column].extent == PER_TARGET)
        return count_items(scope, COLUMN_HP);
    enum side side = column_side(column);
    return (int)wide_max(count_items(scope, column_for_side(COLUMN_DAMAGE, side)),
                         count_items(scope, column_for_side(COLUMN_MIN_DAMAGE, side)));
}

/* Numbered columns that stop short leave the later items empty: the first is not one for all. */
static struct value *of_numbered(const struct scope *scope, const struct slot *slot,
                                 const struct field *field) {
    struct value *value = of_field(scope, slot, field);
    int length = full_length(scope, slot->column);
    if (value->count >= length || field_is_blank(scope->keep, field))
        return value;
    struct value *full = value_new(scope->keep, length);
    for (int i = 0; i < length; i++) {
        if (i < value->count)
            full->items[i] = value->items[i];
        else
            *full->items[i].hits =
                atom_read(scope->keep, (struct item){span_of(""), UNIT_NONE}, '.');
    }
    return full;
}

static struct value *of_column(struct scope *scope, const struct slot *slot) {
    enum column column = slot->column;
    const struct varied *varied = varied_of_slot(scope, slot);
    if (varied) {
        enum unit unit = scope->sheets[varied->table]->binding.meanings[varied->cell].unit;
        struct field field = varied_field(scope, scope->keep, varied, unit);
        return of_field(scope, slot, &field);
    }
    if (slot->table == TABLE_KIT) {
        if (scope->kit_fields && scope->kit_fields[column].origin != ORIGIN_CLASH)
            return of_field(scope, slot, &scope->kit_fields[column]);
        fail(scope->diagnostic,
             "the skills differ in %s, so it is not known until --where has chosen",
             role_column_name(ROLE_SKILLS, column));
        scope->blamed = TABLE_ANY;
        return NULL;
    }
    const struct sheet *sheet = scope->sheets[slot->table];
    const struct record *record = scope->records[slot->table];
    struct field field = sheet_field(scope->keep, sheet, record, column);
    if (field.origin == ORIGIN_CLASH)
        fail(scope->diagnostic, "two headers name %s; write the one that you mean",
             column_name(column));
    if (field.origin == ORIGIN_CLASH ||
        !sheet_check_column(sheet, record, column, scope->diagnostic))
        return blame(scope, slot);
    if (field.origin == ORIGIN_NUMBERED)
        return of_numbered(scope, slot, &field);
    return of_field(scope, slot, &field);
}

/* The names of the row's skills or targets, if it has a column or a setting of them. */
static const struct value *names_of(struct scope *scope, const struct slot *slot) {
    bool of_skill = column_is_per_skill(slot->column);
    enum side side = column_side(slot->column);
    struct slot names = {.source = FROM_COLUMN,
                         .table = slot->table,
                         .column =
                             of_skill ? column_for_side(COLUMN_SKILLS, side) : COLUMN_TARGETS};
    const char *setting = scope->program->request->settings[names.column];
    struct list list;
    if (!setting || !list_cut(scope->keep, span_of(setting), ",|", &list, scope->diagnostic))
        return of_column(scope, &names);
    struct value *value = value_new(scope->keep, list.count);
    for (int i = 0; i < list.count; i++)
        *value->items[i].hits = atom_read(scope->keep, list.items[i], '.');
    return value;
}

/* Whether an axis such as damage[Fireball] or damage[2] means the item at `position`. */
static bool axis_means(const struct axis *axis, int position, const struct atom *name) {
    bool of_skill = column_is_per_skill(axis->column);
    struct shown number = show_whole(position + 1);
    if (span_is(axis->item, number.text))
        return true;
    if (name && !name->is_blank)
        return same_word(axis->item, name->text);
    return (axis->item.bytes[0] | 0x20) == (of_skill ? 's' : 't') &&
           span_is(span_from(axis->item, 1), number.text);
}

static struct value *vary_item(struct scope *scope, const struct slot *slot, int axis_index,
                               struct value *value) {
    const struct axis *axis = &scope->program->request->axes[axis_index];
    const struct value *names = names_of(scope, slot);
    bool of_kit = table_has_skills(slot->table);
    if (!of_kit && value->count == 1 && value->items->count == 1) {
        int length = full_length(scope, slot->column);
        if (length > 1)
            value = value_repeat(scope->keep, value, length);
    }
    for (int i = 0; names && i < (of_kit ? 1 : value->count); i++) {
        if (axis_means(axis, of_kit ? scope->position : i,
                       i < names->count ? names->items[i].hits : NULL)) {
            value->items[i].hits[0] = *of_axis(scope, axis_index)->items->hits;
            value->is_cell = false;
            return value;
        }
    }
    if (of_kit)
        return value;
    fail(scope->diagnostic,
         "%s has no item %s to vary; list each item, and give a name or a number",
         column_name(slot->column), quote(axis->item).text);
    return blame(scope, slot);
}

/* Under --skills, a setting that is a list has an item for each skill. */
static struct value *own_item(struct scope *scope, const struct slot *slot, struct value *value) {
    if (!table_has_skills(slot->table) || value->count == 1)
        return value;
    if (scope->position >= value->count) {
        fail(scope->diagnostic, "the setting of %s has %d values, fewer than the kit has skills",
             column_name(slot->column), value->count);
        scope->blamed = TABLE_ANY;
        return NULL;
    }
    *value = (struct value){.items = &value->items[scope->position], .count = 1};
    return value;
}

static struct value *of_given(struct scope *scope, const struct slot *slot) {
    const struct request *request = scope->program->request;
    const char *setting = request->settings[slot->column];
    int whole = request_axis_of(request, slot->column);
    struct value *value = whole >= 0 ? of_axis(scope, whole)
                          : setting ? own_item(scope, slot, of_typed(scope->keep, span_of(setting)))
                                    : of_column(scope, slot);
    value = value ? defaults_fill(scope, slot, value) : NULL;
    for (int i = 0; value && i < request->axis_count; i++)
        if (request->axes[i].column == slot->column && request->axes[i].item.length != 0)
            value = vary_item(scope, slot, i, value);
    return value;
}

const struct value *fetch(struct scope *scope, const struct slot *slot) {
    if (slot->source == FROM_VARIABLE)
        return of_axis(scope, slot->index);
    if (slot->source == FROM_TRUTH)
        return of_word(scope->keep, span_of(slot->index ? "TRUE" : "FALSE"));
    if (slot->source == FROM_KIT_NAME)
        return of_word(scope->keep, scope->kit_name);
    struct value *value = slot->source == FROM_HEADER   ? of_cell(scope, slot)
                          : slot->source == FROM_COLUMN ? of_column(scope, slot)
                                                        : of_given(scope, slot);
    if (value && slot->source != FROM_GIVEN)
        value = defaults_fill(scope, slot, value);
    if (value && value->count > 1 && slot->table == TABLE_ROW &&
        column_side(slot->column) == SIDE_PLAYER)
        value->of_targets =
            scope->program->sheets[TABLE_SKILL] ||
            (slot->column != COLUMN_NONE && column_specs[slot->column].extent == PER_TARGET);
    return value;
}

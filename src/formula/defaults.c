#include "formula/defaults.h"

#include "base/words.h"
#include "columns/read_scenario.h"

enum kind scope_kind(const struct scope *scope) {
    enum kind kind = request_kind(scope->program->request);
    if (kind != KIND_NONE || !scope->records[TABLE_ROW])
        return kind;
    struct diagnostic ignored;
    struct reading_row row = {.arena = scope->keep, .diagnostic = &ignored};
    struct field field =
        sheet_field(scope->keep, scope->sheets[TABLE_ROW], scope->records[TABLE_ROW], COLUMN_KIND);
    if (scope->sheets[TABLE_ROW]->chosen_kind)
        field = field_of_setting(span_of(scope->sheets[TABLE_ROW]->chosen_kind));
    return row_read_kind(&row, &field, &kind) ? kind : KIND_NONE;
}

/* A header gives its cells as typed, so its default is in its own unit. `value` counts parts of
 * column_one. */
static struct fraction in_unit_of(const struct scope *scope, const struct slot *slot, wide value) {
    if (value == 0)
        return fraction_whole(0);
    enum unit unit = slot->source == FROM_HEADER
                         ? scope->sheets[slot->table]->binding.meanings[slot->index].unit
                         : UNIT_NONE;
    int64_t parts = (int64_t)value;
    int64_t one = (int64_t)column_one(slot->column);
    if (unit == UNIT_MINUTE)
        one *= 60;
    else if (unit == UNIT_MILLISECOND)
        one /= 1000;
    else if (unit == UNIT_PERCENT)
        one /= 100;
    if (parts % one == 0)
        return fraction_whole(parts / one);
    struct fraction number;
    fraction_apply(scope->keep, DIVIDE, fraction_whole(parts), fraction_whole(one), &number);
    return number;
}

static void fill_atom(const struct scope *scope, const struct slot *slot, struct atom *atom) {
    wide value = slot->column == COLUMN_CAST && scope->has_gcd ? 0 : column_default(slot->column);
    if (value == NO_LIMIT) {
        *atom = atom_of_no_cap();
        atom->is_blank = true;
    } else {
        atom->number = in_unit_of(scope, slot, value);
    }
    atom->is_default = true;
}

/* The default is another column's value. Where that is no number, the item stays empty. */
static struct value *fill_from(struct scope *scope, const struct slot *slot, struct value *value) {
    const struct value *other = scope_value(scope, slot->fallback);
    if (!other)
        return NULL;
    if (value->count == 1)
        value = value_repeat(scope->keep, value, other->count);
    for (int i = 0; i < value->count; i++) {
        struct atom *atom = value->items[i].hits;
        if (!atom->is_blank)
            continue;
        *atom = *other->items[i < other->count ? i : 0].hits;
        atom->text = span_of("");
        atom->is_text = atom->is_blank = atom->is_default = true;
    }
    return value;
}

static bool has_blank(const struct value *value) {
    for (int i = 0; i < value->count; i++)
        if (value->items[i].hits->is_blank)
            return true;
    return false;
}

static bool has_min_damage(const struct scope *scope) {
    struct field field = sheet_field(scope->keep, scope->sheets[TABLE_ROW],
                                     scope->records[TABLE_ROW], COLUMN_MIN_DAMAGE);
    return scope->program->request->settings[COLUMN_MIN_DAMAGE] ||
           (field.origin != ORIGIN_NONE && !field_is_blank(scope->keep, &field));
}

static bool is_required(const struct scope *scope, enum column column, enum kind kind) {
    return kind != KIND_NONE && column_is_required(column, kind) &&
           !(column == COLUMN_DAMAGE && kind_reads(kind, RULE_CHANCE) && has_min_damage(scope));
}

/* A gap among numbered columns, or in a skill table, is 0 even where a value is required. */
struct value *defaults_fill(struct scope *scope, const struct slot *slot, struct value *value) {
    enum column column = slot->column;
    if (column == COLUMN_NONE || !column_is_numeric(column) || !has_blank(value))
        return value;
    if (column_default_from(column) != COLUMN_NONE)
        return fill_from(scope, slot, value);
    bool may_be_gap =
        slot->table != TABLE_ROW || (value->count > 1 && !value->is_cell) ||
        (slot->source == FROM_HEADER && scope->sheets[TABLE_ROW]->binding.places[column].numbered);
    enum kind kind = may_be_gap ? KIND_NONE : scope_kind(scope);
    if (column == COLUMN_DAMAGE && kind != KIND_NONE && kind_has_one_attack(kind) &&
        value->count == 1)
        return value_read(scope->keep, &default_bounce_hits, false);
    bool required = is_required(scope, column, kind);
    for (int i = 0; i < value->count; i++) {
        struct atom *atom = value->items[i].hits;
        if (!atom->is_blank)
            continue;
        fill_atom(scope, slot, atom);
        atom->missing = required ? column_name(column) : NULL;
    }
    return value;
}

bool defaults_find_gcd(const struct scope *scope) {
    struct diagnostic ignored;
    struct scope trial = *scope;
    trial.diagnostic = &ignored;
    trial.has_gcd = true;
    trial.shared = trial.of_skill = scope_values(scope->keep, scope->program, NULL);
    const struct value *gcd = scope_value(&trial, scope->program->gcd_slot);
    for (int i = 0; gcd && i < gcd->count; i++)
        if (gcd->items[i].hits->is_number && fraction_sign(gcd->items[i].hits->number) > 0)
            return true;
    return false;
}

bool defaults_check_required(struct scope *scope, struct computed computed) {
    const struct value *value = scope_value(scope, computed.slot);
    for (int i = 0; value && i < value->count; i++) {
        const char *missing = value->items[i].hits->missing;
        if (missing) {
            scope->blamed = TABLE_ROW;
            return fail_in(scope->diagnostic, missing,
                           "is empty, and a %s scenario needs it; fill it in",
                           kind_name(scope_kind(scope)));
        }
    }
    return true;
}

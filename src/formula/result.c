#include "formula/result.h"

#include "formula/scope.h"

/* Down for what stands in the player's way; up for what the player deals or has. */
static enum rounding favour_of(enum column column) {
    return column_specs[column].traits & COLUMN_ROUNDS_DOWN ? ROUND_DOWN : ROUND_UP;
}

struct notation result_notation(struct cell_style style) {
    return (struct notation){.mark = style.mark,
                             .commas = style.mark == ',' ? COMMAS_DECIMAL : COMMAS_LIST};
}

/* Text such as any, 2d6 or 1.5-2.5, with the writer's decimal mark. */
static void write_words(struct result_writer *writer, const struct atom *atom) {
    for (size_t at = 0; at < atom->text.length; at++) {
        struct span rest = span_from(atom->text, at);
        bool in_range = span_starts(rest, "..") || (at > 0 && rest.bytes[-1] == '.');
        bool is_mark = rest.bytes[0] == atom->mark && !in_range;
        text_add_char(writer->buffer, (char)(is_mark ? writer->style.mark : rest.bytes[0]));
    }
}

static bool write_atom(struct scope *scope, const struct node *root, enum column column,
                       const struct atom *atom, struct result_writer *writer) {
    bool numeric = column_is_numeric(column) || column == COLUMN_EXPECTED;
    if (atom->is_text && (!numeric || (column == COLUMN_EXPECTED && atom->is_blank))) {
        text_add_span(writer->buffer, atom->text);
        return true;
    }
    if (!atom->is_number) {
        write_words(writer, atom);
        return !atom->why_unread || evaluate_refuse(scope, root, atom, "a number");
    }
    decimal number;
    if (!fraction_to_scaled(atom->number, column_one(column), favour_of(column), &number))
        writer->rounded |= COLUMN_BIT(column);
    if (number > DECIMAL_TOTAL_MAX || number < -DECIMAL_TOTAL_MAX)
        return evaluate_fail(scope, root, "is too large; values go up to 10^15");
    cell_write_value(writer->buffer, column, number, writer->style);
    return true;
}

static bool write_value(struct scope *scope, struct computed computed, const struct value *value,
                        struct result_writer *writer) {
    const struct node *root = program_formula(scope->program, computed.slot)->root;
    if (value->of_targets && column_specs[computed.column].extent == PER_SKILL)
        return evaluate_fail(scope, root,
                             "differs from target to target, but a skill's column cannot depend on "
                             "a list of targets; work it into armor or resist");
    if (value->is_cell && !column_is_numeric(computed.column) &&
        computed.column != COLUMN_EXPECTED) {
        text_add_span(writer->buffer, value->whole);
        return true;
    }
    for (int i = 0; i < value->count; i++) {
        for (int hit = 0; hit < value->items[i].count; hit++) {
            if (i > 0 || hit > 0)
                text_add_char(writer->buffer, hit > 0 ? '>' : '|');
            if (!write_atom(scope, root, computed.column, &value->items[i].hits[hit], writer))
                return false;
        }
    }
    return true;
}

bool result_write(struct scope *scope, struct computed computed, struct result_writer *writer,
                  struct span *text) {
    const struct value *value = scope_value(scope, computed.slot);
    writer->buffer->length = 0;
    if (!value || !write_value(scope, computed, value, writer)) {
        scope->diagnostic->column = column_name(computed.column);
        return false;
    }
    if (writer->buffer->failed)
        longjmp(*scope->keep->escape, 1);
    *text = arena_span(scope->keep, text_span(writer->buffer));
    return true;
}

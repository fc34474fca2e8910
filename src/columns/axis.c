#include "columns/axis.h"

#include "base/words.h"
#include "columns/field.h"
#include "columns/number.h"

#define FORMS "write COLUMN=FROM..TO:STEP or COLUMN=A,B,C"

/* The offset of the [ in damage[Fireball], or the length if there is no item. A [ after a dot, as
 * in kit.[odd header], quotes a header and starts no item. */
static size_t find_item(struct span label) {
    for (size_t at = 1; at < label.length && span_ends(label, "]"); at++)
        if (label.bytes[at] == '[' && label.bytes[at - 1] != '.')
            return at;
    return label.length;
}

void axis_name(struct arena *arena, struct span label, struct axis *axis) {
    size_t bracket = find_item(label);
    axis->label = label;
    axis->name = trim(span_cut(label, 0, bracket));
    axis->item = bracket < label.length ? trim(span_cut(label, bracket + 1, label.length - 1))
                                        : (struct span){0};
    axis->column = column_find_typed(word_key(arena, axis->name));
}

static bool read_name(struct arena *arena, struct span name, struct axis *axis,
                      struct diagnostic *diagnostic) {
    axis_name(arena, name, axis);
    bool has_item = axis->name.length < name.length;
    struct span key = word_key(arena, axis->name);
    if (axis->column == COLUMN_NONE && key.length != 0 && (!has_item || axis->item.length != 0))
        return true;
    if (axis->column == COLUMN_NONE || !column_is_numeric(axis->column)) {
        struct nearest nearest = {.typed = key};
        for (enum column column = 0; column < COLUMN_NONE; column++)
            if (column_is_numeric(column))
                nearest_try(&nearest, column_name(column));
        if (!nearest.word)
            return fail(diagnostic, "%s is not a numeric column, such as hp or damage",
                        quote(name).text);
        return fail(diagnostic, "%s is not a numeric column; did you mean %s?", quote(name).text,
                    nearest.word);
    }
    if (has_item && (axis->item.length == 0 || column_specs[axis->column].extent == PER_ROW))
        return fail(diagnostic, "%s names no item of a list; write damage[2] or damage[Fireball]",
                    quote(name).text);
    axis->label = axis->item.length ? name : span_of(column_name(axis->column));
    return true;
}

static bool read_value(struct reading_row *row, enum column column, struct span text,
                       decimal *value) {
    struct item item = {.text = number_normalise(row->arena, text)};
    if (column == COLUMN_NONE && item.text.length != 0)
        return field_total(row, column, item.text, '.', value);
    return field_value(row, column, item, '.', value) &&
           (*value != NO_VALUE || fail(row->diagnostic, "a value is missing; " FORMS));
}

static bool read_range(struct reading_row *row, struct span from, struct span rest,
                       struct axis *axis) {
    if (span_starts(rest, "."))
        return fail(row->diagnostic,
                    "three dots have two readings; write two, as in 1..5 or 1..0.5");
    bool has_step = span_has(rest, ':');
    struct span to_text = take_until(&rest, ':');
    struct span step = number_normalise(row->arena, rest);
    if (span_starts(step, "-")) /* the ends give the direction */
        step = span_from(step, 1);
    decimal to;
    bool in_percent = measure_is_ratio(column_specs[axis->column].measure) ||
                      (axis->column == COLUMN_NONE && span_has(to_text, '%'));
    axis->step = in_percent ? column_one(axis->column) / 100 : DECIMAL_ONE;
    if (!read_value(row, axis->column, from, &axis->from) ||
        !read_value(row, axis->column, to_text, &to) ||
        (has_step && !read_value(row, axis->column, step, &axis->step)))
        return false;
    if (axis->step <= 0 || axis->from == NO_LIMIT || to == NO_LIMIT || axis->step == NO_LIMIT)
        return fail(row->diagnostic, "a range needs two numbers and a step above 0; " FORMS);
    if (to < axis->from)
        axis->step = -axis->step;
    wide count = (to - axis->from) / axis->step + 1;
    axis->count = (int64_t)wide_min(count, INT64_MAX);
    return true;
}

static bool read_listed(struct reading_row *row, struct span text, struct axis *axis) {
    struct list list;
    if (span_has(text, '|'))
        return fail(row->diagnostic,
                    "each value is one number, not a list; to vary one item, write hp[2]=A,B,C");
    if (list_split(row->arena, text, command_line_notation, (struct shape){0}, &list,
                   row->diagnostic) != SPLIT_OK)
        return false;
    decimal *listed = ARENA_NEW(row->arena, decimal, list.count);
    axis->listed = listed;
    axis->count = list.count;
    for (int i = 0; i < list.count; i++)
        if (!read_value(row, axis->column, list.items[i].text, &listed[i]))
            return false;
    return true;
}

bool axis_read(struct arena *arena, const char *text, struct axis *axis,
               struct diagnostic *diagnostic) {
    const char *sign = strrchr(text, '=');
    *axis = (struct axis){0};
    if (!sign || trim(span_of(sign + 1)).length == 0)
        return fail(diagnostic, "%s has no values; " FORMS, quote(span_of(text)).text);
    if (!read_name(arena, trim((struct span){text, (size_t)(sign - text)}), axis, diagnostic))
        return false;
    struct reading_row row = {.arena = arena, .diagnostic = diagnostic, .two_sided = true};
    const char *dots = strstr(sign, "..");
    if (dots)
        return read_range(&row, (struct span){sign + 1, (size_t)(dots - sign - 1)},
                          span_of(dots + 2), axis);
    return read_listed(&row, trim(span_of(sign + 1)), axis);
}

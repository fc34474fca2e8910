#include "columns/field.h"

#include "base/words.h"

/* With no unit, a number this large is likelier to be a percentage that lacks its sign. */
#define DOUBTFUL_RISE (3 * DECIMAL_ONE)
#define DOUBTFUL_FACTOR (15 * DECIMAL_ONE)
#define DOUBTFUL_WEAKNESS (-5 * DECIMAL_ONE)

#define NEEDS_PERCENT "needs a percent sign; write a quarter as 25% or 0.25"

static const char *share_fault(struct number number) {
    if (number.unit == UNIT_NONE &&
        (number.value > DECIMAL_ONE || number.value <= DOUBTFUL_WEAKNESS))
        return NEEDS_PERCENT;
    if (number.value > DECIMAL_ONE || number.value < RESIST_MIN)
        return "is out of range; resistance goes from -100000% to 100%";
    return NULL;
}

/* What is wrong with the number, or NULL. */
static const char *range_fault(enum measure measure, struct number number) {
    if (measure == MEASURE_RISE && number.unit == UNIT_TIMES)
        return "is a factor, and a rise is due; write 1.2x as 20%";
    if (!unit_suits(number.unit, measure))
        return "has a unit that does not suit this column; write a plain number";
    if (measure == MEASURE_SHARE)
        return share_fault(number);
    if (measure_is_part(measure) && number.value > measure_one(measure))
        return number.unit == UNIT_NONE ? NEEDS_PERCENT : "is out of range; write from 0 to 100%";
    if (number.value < 0)
        return "is negative; write 0 or more";
    if (number.value > DECIMAL_VALUE_MAX)
        return "is too large; values go up to 10^15";
    if (measure == MEASURE_COUNT && number.value % DECIMAL_ONE != 0)
        return "is not a whole number; write a count of casts";
    return NULL;
}

static bool check_rise(struct span text, struct number number, struct diagnostic *diagnostic) {
    if (number.unit != UNIT_NONE || wide_max(number.value, -number.value) < DOUBTFUL_RISE)
        return true;
    return fail(diagnostic, "%s could be %s%% or %s%%; write it as one of those", quote(text).text,
                show(number.value).text, show(number.value * 100).text);
}

/* Games state a factor of 1.5 as 150%, and also by what it adds, as +50%. */
static bool check_factor(struct span text, struct number number, struct diagnostic *diagnostic) {
    decimal hundred = 100 * DECIMAL_ONE;
    bool has_plus = span_starts(text, "+");
    if (number.unit == UNIT_NONE && number.value >= DOUBTFUL_FACTOR) {
        bool adds = has_plus || number.value < hundred;
        return fail(diagnostic, "%s could be %s%s%% or a factor of %s; write %s%% or %sx",
                    quote(text).text, adds ? "a bonus of " : "", show(number.value).text,
                    show(number.value).text, show(number.value + (adds ? hundred : 0)).text,
                    show(number.value).text);
    }
    if (!has_plus)
        return true;
    decimal percent = number.value * 100;
    if (percent < hundred)
        return fail(diagnostic,
                    "%s is a bonus, and the whole factor is due; on top of 100%%, write %s%%",
                    quote(text).text, show(percent + hundred).text);
    return fail(diagnostic,
                "%s could be the whole factor or a bonus on top of 100%%; write %s%% or %s%%",
                quote(text).text, show(percent).text, show(percent + hundred).text);
}

bool measure_check(enum measure measure, struct span text, struct number number,
                   struct diagnostic *diagnostic) {
    const char *fault = range_fault(measure, number);
    if (fault)
        return fail(diagnostic, "%s %s", quote(text).text, fault);
    if (measure == MEASURE_RISE)
        return check_rise(text, number, diagnostic);
    return measure != MEASURE_FACTOR || check_factor(text, number, diagnostic);
}

bool column_check(enum column column, struct span text, struct number number,
                  struct diagnostic *diagnostic) {
    enum measure measure = column_specs[column].measure;
    struct number size = number;
    if (column_specs[column].traits & COLUMN_SIGNED)
        size.value = wide_max(number.value, -number.value);
    if (measure == MEASURE_RISE && !range_fault(measure, size))
        return check_rise(text, number, diagnostic);
    return measure_check(measure, text, size, diagnostic);
}

bool field_blame(struct reading_row *row, enum column column) {
    if (row->side == SIDE_ENEMY)
        column = column_for_side(column, SIDE_ENEMY);
    row->column = column;
    row->diagnostic->column = column_name(column);
    return false;
}

bool field_fail_clash(struct reading_row *row, enum column column) {
    fail(row->diagnostic, "two headers name it; rename one, or choose with --map %s=HEADER",
         reading_name(row, column));
    return field_blame(row, column);
}

bool field_fail_empty_item(struct reading_row *row, const struct field *field, enum column column) {
    fail(row->diagnostic, "%s has an empty item, and this column has no default; fill it in",
         quote(field->cell.text).text);
    return field_blame(row, column);
}

bool field_fail_length(struct reading_row *row, const struct field *field, enum column column,
                       int count, enum column leader, int wanted) {
    fail(row->diagnostic, "%s has %d values, but %s has %d; give one each, or one for all",
         quote(field->cell.text).text, count, reading_name(row, leader), wanted);
    return field_blame(row, column);
}

bool field_is_blank(struct arena *arena, const struct field *field) {
    if (field->origin == ORIGIN_CELL)
        return field->cell.text.length == 0 ||
               (!is_digit(field->cell.text.bytes[0]) &&
                number_is_blank(number_normalise(arena, field->cell.text)));
    for (int i = 0; field->origin == ORIGIN_NUMBERED && i < field->list.count; i++)
        if (!number_is_blank(number_normalise(arena, field->list.items[i].text)))
            return false;
    return field->origin != ORIGIN_TABLE;
}

/* 1:30 or 0:01:30 */
static bool looks_like_clock(struct span text) {
    for (size_t at = 0; at < text.length; at++)
        if (!is_digit(text.bytes[at]) && text.bytes[at] != ':' && text.bytes[at] != '.')
            return false;
    return span_has(text, ':');
}

/* Refuses what only this column's measure makes ambiguous. */
static bool check_reading(struct reading_row *row, enum column column, struct span text) {
    enum measure measure = column_specs[column].measure;
    struct number number;
    if (measure == MEASURE_SECONDS && looks_like_clock(text))
        fail(
            row->diagnostic,
            "%s is a time on a clock, or a list that a spreadsheet turned into one; write seconds, "
            "as in 90 or 1 min 30 s, and a list with bars",
            quote(text).text);
    else if (measure == MEASURE_SHARE && span_starts(text, "(") && !span_ends(text, "%)") &&
             number_read(text, '.', UNIT_NONE, &number) == NUMBER_OK && number.value > 0)
        fail(row->diagnostic, "%s could be %s or an accountant's -%s; write it as one of those",
             quote(text).text, show(number.value).text, show(number.value).text);
    else
        return true;
    return field_blame(row, column);
}

enum splitting field_split(struct reading_row *row, const struct field *field, enum column column,
                           struct shape shape, struct list *list) {
    if (field->origin != ORIGIN_CELL) {
        *list = field->list;
        list->items = ARENA_COPY(row->arena, struct item, list->items, list->count);
        for (int i = 0; i < list->count; i++)
            list->items[i].text = number_normalise(row->arena, list->items[i].text);
        while (field->origin == ORIGIN_NUMBERED && list->count > 1 &&
               number_is_blank(list->items[list->count - 1].text))
            list->count--;
        return SPLIT_OK;
    }
    struct span text = number_normalise(row->arena, field->cell.text);
    if (span_starts(text, "#")) { /* #N/A and #DIV/0! are not lists */
        *list = (struct list){ARENA_NEW(row->arena, struct item, 1), 1};
        list->items[0] = (struct item){.text = text};
        return SPLIT_OK;
    }
    if (!check_reading(row, column, text))
        return SPLIT_FAILED;
    enum splitting splitting =
        list_split(row->arena, text, field->notation, shape, list, row->diagnostic);
    if (splitting != SPLIT_OK)
        field_blame(row, column);
    for (int i = 0; splitting == SPLIT_OK && i < list->count; i++)
        list->items[i].unit = field->cell.unit;
    return splitting;
}

bool field_split_chain(struct reading_row *row, enum column column, struct item item,
                       struct list *hits) {
    const char *signs = span_starts(item.text, "Err:") ? "" : ">:"; /* Err:502 is no chain */
    if (!list_cut(row->arena, item.text, signs, hits, row->diagnostic))
        return field_blame(row, column);
    for (int i = 0; i < hits->count; i++)
        hits->items[i].unit = item.unit;
    return true;
}

static void word_ambiguity(struct diagnostic *diagnostic, struct span text) {
    struct number with_point;
    struct number with_comma;
    number_read(text, '.', UNIT_NONE, &with_point);
    number_read(text, ',', UNIT_NONE, &with_comma);
    fail(diagnostic, "%s is %s with --decimal point and %s with --decimal comma; give one of them",
         quote(text).text, show(with_point.value).text, show(with_comma.value).text);
}

static void word_number_error(struct diagnostic *diagnostic, struct span text,
                              enum number_error error) {
    struct quoted value = quote(text);
    if (error == NUMBER_AMBIGUOUS)
        word_ambiguity(diagnostic, text);
    else if (error == NUMBER_TOO_LARGE)
        fail(diagnostic, "%s is too large; values go up to 10^15, and totals to 10^30", value.text);
    else if (error == NUMBER_DECIMAL_COMMA)
        fail(diagnostic, "%s is not one number; if its comma is decimal, give --decimal comma",
             value.text);
    else if (span_starts(text, "#") || span_starts(text, "Err:"))
        fail(diagnostic, "%s is a spreadsheet error; mend the formula and save again", value.text);
    else if (span_starts(text, "="))
        fail(diagnostic, "%s is a formula; save the sheet with its values", value.text);
    else if (is_among(text, "none nan"))
        fail(diagnostic, "%s is not a number; leave the cell empty for the default", value.text);
    else if (looks_like_date(text))
        fail_as_date(diagnostic, text);
    else if (looks_like_range(text))
        fail(diagnostic,
             "%s is a range, and one number is due; write its mean, or for a range of damage solve "
             "as %s",
             value.text, kind_list(RULE_CHANCE).text);
    else
        fail(diagnostic, "%s is not a number; write one such as 12 or 7.5, or a list such as 9|3|1",
             value.text);
}

static bool read_number(struct reading_row *row, enum column column, struct item item, char mark,
                        struct number *number) {
    enum measure measure = column_specs[column].measure;
    enum number_error error = number_read_as(measure, item.text, mark, item.unit, number);
    if (error != NUMBER_OK && !check_reading(row, column, item.text))
        return false;
    if (error != NUMBER_OK) {
        word_number_error(row->diagnostic, item.text, error);
        return field_blame(row, column);
    }
    if (number->rounded && !row->noted) {
        fail_in(row->diagnostic, reading_name(row, column), "%s is rounded to %d places",
                quote(item.text).text, measure_places(measure));
        row->noted = true;
    }
    return true;
}

/* x1.5 is 1.5x. */
static struct item without_times_sign(struct item item) {
    static const char *const signs[] = {"x", "X", "×", "*"};
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++) {
        struct span rest = trim(span_from(item.text, strlen(signs[i])));
        if (span_starts(item.text, signs[i]) && rest.length != 0 && is_digit(rest.bytes[0]))
            return (struct item){rest, UNIT_TIMES};
    }
    return item;
}

bool field_value(struct reading_row *row, enum column column, struct item item, char mark,
                 decimal *value) {
    *value = number_is_blank(item.text) ? NO_VALUE : NO_LIMIT;
    bool two_sided = row->two_sided || column_specs[column].rule == RULE_ENEMY;
    bool endless = two_sided && (column_specs[column].traits & COLUMN_ENDLESS);
    if (*value == NO_VALUE ||
        ((column_is_cap(column) || endless) && number_is_unlimited(item.text)))
        return true;
    if (column == COLUMN_CAST && same_word(item.text, span_of("instant")))
        item.text = span_of("0");
    enum measure measure = column_specs[column].measure;
    struct number number;
    if (!read_number(row, column, measure_is_ratio(measure) ? without_times_sign(item) : item, mark,
                     &number))
        return false;
    *value = number.value;
    bool fits = two_sided ? column_check(column, item.text, number, row->diagnostic)
                          : measure_check(measure, item.text, number, row->diagnostic);
    return fits || field_blame(row, column);
}

bool field_total(struct reading_row *row, enum column column, struct span text, char mark,
                 decimal *value) {
    struct number number;
    if (!read_number(row, column, (struct item){.text = text}, mark, &number))
        return false;
    *value = number.value;
    return true;
}

int field_plain_values(struct arena *arena, const struct field *field, enum column column,
                       decimal **values) {
    enum { LENGTH_MAX = 1000, WHOLE_DIGITS_MAX = 12 };
    enum measure measure = column_specs[column].measure;
    struct span text = field->cell.text;
    if (field->origin != ORIGIN_CELL || field->cell.unit != UNIT_NONE || text.length == 0 ||
        text.length > LENGTH_MAX || (measure != MEASURE_AMOUNT && measure != MEASURE_SECONDS))
        return 0;
    *values = ARENA_NEW(arena, decimal, text.length / 2 + 1);
    decimal *next = *values;
    const char *end = text.bytes + text.length;
    for (const char *at = text.bytes;; at++) {
        const char *start = at;
        uint64_t value = 0;
        for (; at < end && is_digit(*at); at++)
            value = value * 10 + (uint64_t)(*at - '0');
        if (at == start || at - start > WHOLE_DIGITS_MAX)
            return 0;
        uint64_t place = (uint64_t)DECIMAL_ONE;
        value *= place;
        if (at < end && *at == '.' && field->notation.mark == '.')
            for (at++; at < end && is_digit(*at) && place > 1; at++)
                value += (uint64_t)(*at - '0') * (place /= 10);
        *next++ = value;
        if (at == end)
            return (int)(next - *values);
        if (*at != '|')
            return 0;
    }
}

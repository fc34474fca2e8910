#include "columns/roll_text.h"

#include "base/words.h"
#include "columns/number.h"

/* The length of the sign of a range that starts the text, or 0. */
static size_t range_sign(struct span text) {
    static const char *const signs[] = {"-", "~", "..", "〜"};
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++)
        if (span_starts(text, signs[i]))
            return strlen(signs[i]);
    return 0;
}

/* Where a sign that follows a digit starts, or the length. The minus of 1e-3 is none. */
static size_t find_range_sign(struct span text) {
    for (size_t at = 1; at < text.length; at++)
        if (is_digit(text.bytes[at - 1]) && range_sign(span_from(text, at)) != 0)
            return at;
    return text.length;
}

/* Where the d of 2d6 or d20 stands, or the length. */
static size_t find_dice_sign(struct span text) {
    for (size_t at = 0; at + 1 < text.length; at++)
        if ((text.bytes[at] | 0x20) == 'd' && is_digit(text.bytes[at + 1]) &&
            (at == 0 || !is_letter(text.bytes[at - 1])))
            return at;
    return text.length;
}

static bool holds_a_roll(struct span text) {
    return find_range_sign(text) < text.length || find_dice_sign(text) < text.length;
}

/* "8 - 12" and "2d6 + 3" lose their spaces, so that spaces can separate a list. */
static struct span close_up(struct arena *arena, struct span text) {
    char *bytes = ARENA_NEW(arena, char, text.length);
    size_t length = 0;
    for (size_t at = 0; at < text.length; at++) {
        size_t sign_at = at;
        while (sign_at < text.length && text.bytes[sign_at] == ' ')
            sign_at++;
        struct span rest = span_from(text, sign_at);
        size_t sign = span_starts(rest, "+") ? 1 : range_sign(rest);
        if (sign == 0 || length == 0 || !is_digit(bytes[length - 1])) {
            bytes[length++] = text.bytes[at];
            if (sign_at > at)
                at = sign_at - 1;
            continue;
        }
        memcpy(bytes + length, rest.bytes, sign);
        length += sign;
        at = sign_at + sign - 1;
        while (at + 1 < text.length && text.bytes[at + 1] == ' ')
            at++;
    }
    return (struct span){bytes, length};
}

/* Cuts "8-12, 2d6" at its spaces, or "8-12,2d6" at its commas. */
static bool cut_loosely(struct reading_row *row, struct item cell, struct list *list) {
    if (!list_cut(row->arena, cell.text, span_has(cell.text, ' ') ? " " : ",", list,
                  row->diagnostic))
        return false;
    for (int i = 0; i < list->count; i++) {
        list->items[i].text.length -= span_ends(list->items[i].text, ",");
        list->items[i].unit = cell.unit;
    }
    return true;
}

enum splitting roll_split(struct reading_row *row, const struct field *field, enum column column,
                          int length, struct list *list) {
    struct field tidy = *field;
    if (field->origin == ORIGIN_CELL) {
        struct span closed = close_up(row->arena, number_normalise(row->arena, field->cell.text));
        tidy.cell.text = holds_a_roll(closed) ? closed : field->cell.text;
    }
    enum splitting splitting = field_split(row, &tidy, column, (struct shape){length, false}, list);
    if (splitting != SPLIT_OK || field->origin != ORIGIN_CELL || list->count > 1 ||
        !holds_a_roll(list->items[0].text))
        return splitting;
    /* Commas and spaces also occur within numbers, so one roll is tried first. */
    struct diagnostic ignored;
    struct reading_row trial = {.arena = row->arena, .diagnostic = &ignored};
    struct rolled rolled;
    if (roll_read(&trial, column, list->items[0], field->notation.mark, &rolled) ||
        cut_loosely(row, list->items[0], list))
        return SPLIT_OK;
    field_blame(row, column);
    return SPLIT_FAILED;
}

bool roll_extend(struct reading_row *row, enum column column, decimal most, struct rolled *rolled) {
    decimal width = most - rolled->least;
    if (width < 0) {
        fail(row->diagnostic, "the highest roll, %s, is below the lowest, %s; raise it",
             show(most).text, show(rolled->least).text);
    } else if (width % DECIMAL_ONE != 0) {
        fail(row->diagnostic,
             "a roll goes up in steps of 1, which do not lead from %s to %s; round them, or use "
             "smaller units",
             show(rolled->least).text, show(most).text);
    } else if (width / DECIMAL_ONE >= RANGE_VALUES_MAX) {
        fail(row->diagnostic, "the range %s to %s is past the limit of %d values; use larger units",
             show(rolled->least).text, show(most).text, RANGE_VALUES_MAX);
    } else {
        rolled->dice = dice_add(row->arena, (struct dice){0}, 1, (int)(width / DECIMAL_ONE) + 1);
        return true;
    }
    return field_blame(row, column);
}

static bool fail_as_no_roll(struct reading_row *row, enum column column, struct span text) {
    fail(row->diagnostic,
         "%s is not a roll; write a number, a range such as 8-12, or dice such as 2d6+3 or "
         "1d8+1d6",
         quote(text).text);
    return field_blame(row, column);
}

static bool read_part(struct reading_row *row, enum column column, struct item whole,
                      struct span part, char mark, decimal *value) {
    if (part.length == 0 || !is_digit(part.bytes[0]) || holds_a_roll(part))
        return fail_as_no_roll(row, column, whole.text);
    return field_value(row, column, (struct item){part, whole.unit}, mark, value);
}

/* Takes the digits off the front of `rest`. A count that is past any limit stays so. */
static int64_t take_count(struct span *rest) {
    int64_t count = 0;
    for (; rest->length > 0 && is_digit(rest->bytes[0]); *rest = span_from(*rest, 1))
        if (count <= RANGE_VALUES_MAX)
            count = count * 10 + (rest->bytes[0] - '0');
    return count;
}

/* Takes the next term of a sum, with its sign, off the front of `rest`. */
static struct span take_term(struct span *rest) {
    size_t end = 1;
    while (end < rest->length && ((rest->bytes[end] != '+' && rest->bytes[end] != '-') ||
                                  (rest->bytes[end - 1] | 0x20) == 'e'))
        end++;
    struct span term = span_cut(*rest, 0, end);
    *rest = span_from(*rest, end);
    return term;
}

/* [COUNT]dSIDES */
static bool parse_dice(struct span term, int64_t *count, int64_t *sides) {
    *count = find_dice_sign(term) == 0 ? 1 : take_count(&term);
    if (find_dice_sign(term) != 0 || term.length == 0)
        return false;
    term = span_from(term, 1);
    *sides = take_count(&term);
    return term.length == 0 && *count > 0 && *sides > 0;
}

/* Whether `dice` can take `count` more. */
static bool check_size(struct diagnostic *diagnostic, struct span text, struct dice dice,
                       int64_t count, int64_t sides) {
    int64_t all = dice.count + count;
    int64_t totals = dice.highest + count * (sides - 1) + 1;
    if (all == 1 && totals > RANGE_VALUES_MAX)
        return fail(diagnostic, "%s is past the limit of %d sides; use larger units",
                    quote(text).text, RANGE_VALUES_MAX);
    if (all > DICE_MAX || (all > 1 && totals > DICE_TOTALS_MAX))
        return fail(
            diagnostic,
            "%s is past the limit of %d dice and %d totals; write a range, or use larger units",
            quote(text).text, DICE_MAX, DICE_TOTALS_MAX);
    return true;
}

/* A die that is taken away spreads as one that is added does, but from minus its highest face. */
static bool add_term(struct reading_row *row, enum column column, struct item whole,
                     struct span term, char mark, struct rolled *rolled) {
    bool subtracts = span_starts(term, "-");
    term = span_from(term, subtracts || span_starts(term, "+"));
    int64_t count = 0;
    int64_t sides = 0;
    if (parse_dice(term, &count, &sides)) {
        if (!check_size(row->diagnostic, whole.text, rolled->dice, count, sides))
            return field_blame(row, column);
        rolled->dice = dice_add(row->arena, rolled->dice, (int)count, (int)sides);
        rolled->least += (subtracts ? -sides : 1) * DECIMAL_ONE * count;
        return true;
    }
    decimal bonus = 0;
    if (!read_part(row, column, whole, term, mark, &bonus))
        return false;
    rolled->least += subtracts ? -bonus : bonus;
    return true;
}

/* Dice and numbers, joined by + and -. */
static bool read_dice(struct reading_row *row, enum column column, struct item item, char mark,
                      struct rolled *rolled) {
    for (struct span rest = item.text; rest.length > 0;)
        if (!add_term(row, column, item, take_term(&rest), mark, rolled))
            return false;
    if (rolled->least < 0)
        fail(row->diagnostic, "%s can roll below 0; write the dice alone, and the rest as armor",
             quote(item.text).text);
    else if (rolled->least > DECIMAL_VALUE_MAX)
        fail(row->diagnostic, "%s is too large; values go up to 10^15", quote(item.text).text);
    else
        return true;
    return field_blame(row, column);
}

bool roll_read(struct reading_row *row, enum column column, struct item item, char mark,
               struct rolled *rolled) {
    *rolled = (struct rolled){0};
    struct span closed = close_up(row->arena, item.text);
    if (!holds_a_roll(closed) || span_starts(closed, "#") || looks_like_date(item.text))
        return field_value(row, column, item, mark, &rolled->least);
    item.text = closed;
    if (find_dice_sign(closed) < closed.length)
        return read_dice(row, column, item, mark, rolled);
    size_t at = find_range_sign(closed);
    struct span high = span_from(closed, at + range_sign(span_from(closed, at)));
    decimal most = 0;
    return read_part(row, column, item, span_cut(closed, 0, at), mark, &rolled->least) &&
           read_part(row, column, item, high, mark, &most) &&
           roll_extend(row, column, most, rolled);
}

/* Dice of one size that follow each other are one term. */
static void write_dice(struct text *text, struct dice dice) {
    for (int first = 0, end = 0; first < dice.count; first = end) {
        while (end < dice.count && dice.sides[end] == dice.sides[first])
            end++;
        text_printf(text, "%s%dd%d", first > 0 ? "+" : "", end - first, dice.sides[first]);
    }
}

void roll_write(struct text *text, struct rolled rolled, char mark, bool mark_is_sure) {
    if (rolled.dice.count > 1) {
        decimal bonus = rolled.least - rolled.dice.count * DECIMAL_ONE;
        write_dice(text, rolled.dice);
        if (bonus != 0) {
            text_add_char(text, bonus < 0 ? '-' : '+');
            number_write(text, wide_max(bonus, -bonus), mark, mark_is_sure);
        }
        return;
    }
    number_write(text, rolled.least, mark, mark_is_sure);
    if (rolled.dice.count == 1) {
        text_add_char(text, '~'); /* a spreadsheet turns 8-12 into a date */
        number_write(text, rolled_most(rolled), mark, mark_is_sure);
    }
}

#include "columns/expected.h"

#include "base/words.h"
#include "columns/number.h"

static bool read_end(struct reading_row *row, struct span text, char mark, decimal *value) {
    return trim(text).length == 0 || field_total(row, COLUMN_EXPECTED, trim(text), mark, value);
}

bool expected_read(struct reading_row *row, const struct field *field,
                   struct expectation *expected) {
    struct span text = number_normalise(row->arena, field->cell.text);
    *expected = (struct expectation){.given = true, .high = NO_LIMIT};
    expected->infeasible = same_word(text, span_of(status_name(STATUS_INFEASIBLE)));
    if (expected->infeasible)
        return true;
    size_t dots = 0;
    while (dots < text.length && !span_starts(span_from(text, dots), ".."))
        dots++;
    struct span low = span_cut(text, 0, dots);
    struct span high = dots < text.length ? span_from(text, dots + 2) : low;
    bool three_dots = span_starts(span_from(text, dots), "...");
    bool well_formed = !three_dots && !span_is(text, "..") && !is_letter(text.bytes[0]);
    if (well_formed && (!read_end(row, low, field->notation.mark, &expected->low) ||
                        !read_end(row, high, field->notation.mark, &expected->high)))
        return false;
    if (well_formed && expected->low >= 0 && expected->low <= expected->high)
        return true;
    fail(row->diagnostic,
         "%s cannot be compared; write a number, infeasible, or a rising range 8..12",
         quote(text).text);
    return field_blame(row, COLUMN_EXPECTED);
}

/* The range in which the best answer lies, if there is one. */
static void possible(enum kind kind, const struct result *result, decimal *low, decimal *high) {
    bool most = kind_maximises(kind);
    decimal far_end = result->has_plan ? result->answer : most ? 0 : NO_LIMIT;
    *low = most ? far_end : result->bound;
    *high = most ? result->bound : far_end;
}

static enum position side_of_number(const struct expectation *expected, enum kind kind,
                                    decimal answer) {
    decimal tolerance = kind_reads(kind, RULE_CHANCE) ? 1 : 0; /* in millionths */
    if (expected->infeasible || answer < expected->low - tolerance)
        return LIES_BELOW;
    return answer - tolerance > expected->high ? LIES_ABOVE : LIES_WITHIN;
}

struct sides expected_sides(const struct expectation *expected, enum kind kind,
                            const struct result *result) {
    enum position of_infeasible = expected->infeasible ? LIES_WITHIN : LIES_ABOVE;
    if (result->obstacle != OBSTACLE_NONE)
        return (struct sides){of_infeasible, of_infeasible};
    decimal low;
    decimal high;
    possible(kind, result, &low, &high);
    bool may_be_infeasible = !result->has_plan && !kind_maximises(kind);
    return (struct sides){side_of_number(expected, kind, low),
                          may_be_infeasible ? of_infeasible : side_of_number(expected, kind, high)};
}

bool expected_is_missed(const struct expectation *expected, enum kind kind,
                        const struct result *result) {
    if (!expected->given)
        return false;
    struct sides sides = expected_sides(expected, kind, result);
    return sides.most < LIES_WITHIN || sides.least > LIES_WITHIN;
}

static void write_range(struct text *text, decimal low, decimal high) {
    text_add_decimal(text, low, '.');
    if (high != low)
        text_add(text, "..");
    if (high != low && high != NO_LIMIT)
        text_add_decimal(text, high, '.');
}

void expected_write_miss(struct text *text, const struct expectation *expected, enum kind kind,
                         const struct result *result) {
    text_add(text, "expected ");
    if (expected->infeasible)
        text_add(text, status_name(STATUS_INFEASIBLE));
    else
        write_range(text, expected->low, expected->high);
    if (result->obstacle != OBSTACLE_NONE) {
        text_add(text, ", but it is infeasible");
        return;
    }
    decimal low;
    decimal high;
    possible(kind, result, &low, &high);
    text_add(text, low == high ? ", but the answer is " : ", but the answer is within ");
    write_range(text, low, high);
}

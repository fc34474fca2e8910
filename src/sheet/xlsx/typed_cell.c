#include "sheet/xlsx/typed_cell.h"

#include "base/words.h"
#include "sheet/format.h"
#include "sheet/xlsx/strings.h"

#include <utf8proc.h>

/* Past this length the General format rounds, or turns to an exponent. */
enum { GENERAL_LENGTH_MAX = 10 };

/* 1.200.000 or 2.400,5 beside a decimal comma. Its like with commas may be a list. */
static bool has_point_groups(struct span cell) {
    size_t first = span_find(cell, '.');
    size_t end = span_find(cell, ',');
    if (first >= end || first > 3 || (end - first) % 4 != 0 ||
        !format_is_number(span_cut(cell, 0, first), ',') || cell.bytes[0] == '0')
        return false;
    for (size_t at = first; at < cell.length; at++)
        if (at != end &&
            (at < end && (at - first) % 4 == 0 ? cell.bytes[at] != '.' : !is_digit(cell.bytes[at])))
            return false;
    return end + 1 != cell.length;
}

/* Whether a number's value alone would lose some of its text: 1.10, 1.200 for 1200, or -0. */
static bool has_own_spelling(struct span number, enum shape shape, char mark) {
    return shape == SHAPE_GROUPED || span_is(number, "-0") ||
           (span_has(number, mark) && span_ends(number, "0"));
}

struct typed_cell type_cell(struct span cell, char mark, bool quantity) {
    struct typed_cell typed = {SHAPE_FIXED, 0, 0};
    if (span_ends(cell, "%")) {
        typed.shape = SHAPE_PERCENT;
        cell.length--;
    }
    if (typed.shape == SHAPE_FIXED && mark == ',' && has_point_groups(cell))
        typed.shape = SHAPE_GROUPED;
    else if (!format_is_number(cell, mark))
        return (struct typed_cell){0};
    if (!quantity && has_own_spelling(cell, typed.shape, mark))
        return (struct typed_cell){0};
    /* Both the digits and the scale are exact as doubles, so their quotient is the nearest one. */
    double scale = typed.shape == SHAPE_PERCENT ? 100 : 1;
    size_t point = span_find(cell, mark);
    int digits = 0;
    for (size_t at = 0; at < cell.length; at++) {
        if (!is_digit(cell.bytes[at]))
            continue;
        if (++digits > XLSX_DIGITS)
            return (struct typed_cell){0};
        typed.value = typed.value * 10 + (cell.bytes[at] - '0');
        typed.places += at > point;
        scale *= at > point ? 10 : 1;
    }
    typed.value /= cell.bytes[0] == '-' ? -scale : scale;
    if (typed.shape == SHAPE_FIXED && cell.length <= GENERAL_LENGTH_MAX &&
        (typed.places == 0 || !span_ends(cell, "0")))
        return (struct typed_cell){SHAPE_GENERAL, 0, typed.value};
    return typed;
}

size_t escape_text(struct text *text, struct span cell) {
    size_t units = 0;
    while (cell.length != 0) {
        int32_t code = 0;
        utf8proc_ssize_t size =
            utf8proc_iterate((const uint8_t *)cell.bytes, (utf8proc_ssize_t)cell.length, &code);
        size_t used = size > 0 ? (size_t)size : 1;
        if (size <= 0 || (code < ' ' && code != '\t' && code != '\n') || code == 0xfffe ||
            code == 0xffff || (code == '_' && escaped_unit(cell) >= 0)) {
            text_printf(text, "_x%04X_", size > 0 ? (unsigned)code : 0xfffd);
            units += ESCAPE_LENGTH;
        } else {
            text_add_span(text, span_cut(cell, 0, used));
            units += code > 0xffff ? 2 : 1;
        }
        cell = span_from(cell, used);
    }
    return units;
}

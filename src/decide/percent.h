/* Percentages in the sheets of usage and diff. */
#ifndef GCSOLVE_DECIDE_PERCENT_H
#define GCSOLVE_DECIDE_PERCENT_H

#include "base/decimal.h"
#include "base/span.h"

/* 100 * part / whole, to a millionth and rounded down, for part >= 0 and whole > 0. It saturates.
 */
static inline decimal percent_of(wide part, wide whole) {
    decimal percent = wide_div(part, whole);
    wide rest = part - percent * whole;
    for (; whole > WIDE_MAX / 10; whole /= 2)
        rest /= 2;
    for (int place = 0; place < 2 + DECIMAL_PLACES; place++) {
        percent = wide_add(wide_mul(percent, 10), rest * 10 / whole);
        rest = rest * 10 % whole;
    }
    return percent;
}

/* Writes it in `room`, to one place, with halves going away from 0. */
static inline struct span percent_cell(char room[DECIMAL_TEXT_SIZE], decimal percent, char mark) {
    decimal tenth = DECIMAL_ONE / 10;
    decimal rounded = wide_add(percent, percent < 0 ? -tenth / 2 : tenth / 2) / tenth * tenth;
    return (struct span){room, decimal_format(room, rounded, mark)};
}

#endif

/* How the best answer of a row differs between two runs, and percentages of such changes. */
#ifndef GCSOLVE_DECIDE_CHANGE_H
#define GCSOLVE_DECIDE_CHANGE_H

#include "base/decimal.h"
#include "base/span.h"
#include "rules/result.h"

/* One row of a result file. A number that it does not have is 0. */
struct finding {
    decimal answer, bound;
    enum status status;
    bool has_win_rate; /* it is an unproven duel, read under --estimate */
    int32_t win_rate;  /* in millionths */
};

enum difference {
    DIFFERENCE_SAME,
    DIFFERENCE_UP,
    DIFFERENCE_DOWN,
    DIFFERENCE_UNSURE,
    DIFFERENCE_ADDED,
    DIFFERENCE_REMOVED,
};

static inline const char *difference_name(enum difference difference) {
    static const char *const names[] = {"same", "up", "down", "unsure", "added", "removed"};
    return names[difference];
}

/* Infeasible is above every answer. Up and down are proven, even if the answers are not. */
enum difference change_direction(const struct finding *old, const struct finding *new);

/* False unless both are proven numbers, and the old one is not 0. */
bool change_percent(const struct finding *old, const struct finding *new, decimal *percent);

/* The best value known: the answer, or a duel's win rate. False if there is none. */
bool finding_value(const struct finding *finding, decimal *value);

/* As change_percent, between the best values known. */
bool change_estimate(const struct finding *old, const struct finding *new, decimal *percent);

/* Whether it is proven that the change is larger than `percent` of the old answer, or is one to or
 * from infeasible. */
bool change_exceeds(const struct finding *old, const struct finding *new, decimal percent);

/* ---- Percentages in the sheets of usage and diff ---- */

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

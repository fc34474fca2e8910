/* When an answer is near enough to its bound for --gap. A gap is a share of 1; 0 allows none. */
#ifndef GCSOLVE_SOLVE_COMMON_GAP_H
#define GCSOLVE_SOLVE_COMMON_GAP_H

#include "rules/result.h"
#include "rules/scenario.h"

/* Whether `distance` is at most that share of `whole`. Both are in any one unit. */
static inline bool gap_covers(decimal gap, wide distance, wide whole) {
    return gap > 0 && whole != NO_LIMIT &&
           distance <= whole / DECIMAL_ONE * gap + whole % DECIMAL_ONE * gap / DECIMAL_ONE;
}

/* For a cost from `lower` to `upper` that will be rounded outward to whole `millionth`s. The gap of
 * a chance is in percentage points: a share of 1, not of the bound. */
static inline bool gap_covers_cost(decimal gap, wide lower, wide upper, wide millionth,
                                   bool is_chance) {
    if (gap == 0 || upper == NO_LIMIT)
        return false;
    decimal bound = lower / millionth;
    return gap_covers(gap, wide_div_up(upper, millionth) - bound, is_chance ? DECIMAL_ONE : bound);
}

static inline bool gap_is_in_points(enum kind kind) {
    return kind_objective(kind) == OBJECTIVE_ODDS;
}

/* Whether the result is feasible, and proven within the gap. */
static inline bool gap_accepts(decimal gap, enum kind kind, const struct result *result) {
    return result_status(result) == STATUS_FEASIBLE &&
           gap_covers(gap, wide_max(result->answer - result->bound, result->bound - result->answer),
                      gap_is_in_points(kind) ? DECIMAL_ONE : result->bound);
}

#endif

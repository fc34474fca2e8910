#include "decide/change.h"

/* Where the best answer lies. */
struct range {
    decimal low, high;
};

static struct range range_of(const struct finding *finding) {
    if (finding->status == STATUS_INFEASIBLE)
        return (struct range){WIDE_MAX, WIDE_MAX};
    if (finding->status == STATUS_UNKNOWN || finding->status == STATUS_ERROR)
        return (struct range){0, WIDE_MAX};
    return (struct range){wide_min(finding->answer, finding->bound),
                          wide_max(finding->answer, finding->bound)};
}

enum difference change_direction(const struct finding *old, const struct finding *new) {
    if (old->status == new->status && old->answer == new->answer && old->bound == new->bound &&
        (!old->has_win_rate || !new->has_win_rate || old->win_rate == new->win_rate))
        return DIFFERENCE_SAME;
    if (range_of(new).low > range_of(old).high)
        return DIFFERENCE_UP;
    return range_of(new).high < range_of(old).low ? DIFFERENCE_DOWN : DIFFERENCE_UNSURE;
}

bool finding_value(const struct finding *finding, decimal *value) {
    *value = finding->has_win_rate ? finding->win_rate : finding->answer;
    return finding->has_win_rate || finding->status == STATUS_OPTIMAL ||
           finding->status == STATUS_FEASIBLE;
}

bool change_estimate(const struct finding *old, const struct finding *new, decimal *percent) {
    decimal from;
    decimal to;
    if (!finding_value(old, &from) || !finding_value(new, &to) || from == 0)
        return false;
    *percent = to < from ? -percent_of(from - to, from) : percent_of(to - from, from);
    return true;
}

bool change_percent(const struct finding *old, const struct finding *new, decimal *percent) {
    if (old->status != STATUS_OPTIMAL || new->status != STATUS_OPTIMAL)
        return false;
    return change_estimate(old, new, percent);
}

bool change_exceeds(const struct finding *old, const struct finding *new, decimal percent) {
    enum difference direction = change_direction(old, new);
    if (direction != DIFFERENCE_UP && direction != DIFFERENCE_DOWN)
        return false;
    bool up = direction == DIFFERENCE_UP;
    decimal from = up ? range_of(old).high : range_of(old).low;
    decimal to = up ? range_of(new).low : range_of(new).high;
    if (from == 0 || from == WIDE_MAX || to == WIDE_MAX)
        return true;
    decimal gap = up ? to - from : from - to;
    /* The products decide what rounding hides, but they saturate on vast answers. */
    return percent_of(gap, from) > percent ||
           wide_mul(gap, 100 * DECIMAL_ONE) > wide_mul(percent, from);
}

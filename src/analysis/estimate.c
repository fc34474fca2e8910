#include "analysis/estimate.h"

#include "analysis/fight_outcomes.h"
#include "rules/chance/outcomes.h"

#include <math.h>

static bool is_a_chance(enum kind kind) {
    return kind_objective(kind) == OBJECTIVE_ODDS;
}

static struct estimate_gap gap_of(enum kind kind, const struct result *result) {
    decimal answer = result->has_plan ? result->answer : 0;
    double width = 100 * fabs(wide_to_double(answer - result->bound));
    if (is_a_chance(kind))
        return (struct estimate_gap){.points = width / (double)DECIMAL_ONE};
    /* Nothing is a share of a bound of 0. */
    decimal whole = result->bound > 0 ? result->bound : answer;
    return (struct estimate_gap){.percent = width / wide_to_double(whole)};
}

/* A chance has the answer 0 even if the search ended before it found any play. */
static bool has_play(const struct scenario *scenario, const struct result *result) {
    return result->has_plan && (!is_a_chance(scenario->kind) || result->policy ||
                                result->strategy || !scenario_has_chance(scenario));
}

bool estimate_settle(struct arena *scratch, const struct scenario *scenario, struct result *result,
                     struct estimate_gap *gap) {
    enum status status = result_status(result);
    if (status != STATUS_FEASIBLE && status != STATUS_UNKNOWN)
        return false;
    decimal value = OUTCOME_EMPTY;
    if (is_a_chance(scenario->kind) && kind_is_two_sided(scenario->kind))
        value = fight_outcomes_find(scratch, scenario, result).win_rate;
    if (value == OUTCOME_EMPTY && !has_play(scenario, result))
        return false;
    estimate_gap_widen(gap, gap_of(scenario->kind, result));
    if (value != OUTCOME_EMPTY)
        result->answer = value;
    result->bound = result->answer;
    result->has_plan = true;
    return true;
}

void estimate_gap_widen(struct estimate_gap *gap, struct estimate_gap other) {
    gap->percent = fmax(gap->percent, other.percent);
    gap->points = fmax(gap->points, other.points);
}

static struct shown up_to_a_tenth(double value) {
    return show_scaled((wide)ceil(value * 10), 10);
}

void estimate_write_gap(struct text *text, struct estimate_gap gap) {
    text_add(text, ", with a gap of up to ");
    if (gap.percent > 0)
        text_printf(text, "%s%%%s", up_to_a_tenth(gap.percent).text, gap.points > 0 ? " or " : "");
    if (gap.points > 0 || gap.percent <= 0)
        text_printf(text, "%s points", up_to_a_tenth(gap.points).text);
}

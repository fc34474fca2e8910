#include "solve/duel/bounds.h"

#include "solve/common/arithmetic.h"
#include "solve/common/method.h"

#include <math.h>

/* In a race, VALUE_ONE starts at so many times the cost of a loss, and grows by as much. */
enum { ROOM = 32, SECANT_STEPS_MAX = 40 };
#define RACE_COST_MAX (COST_ONE * COST_ONE)

/* Passes with one goal, on one layout. A duel needs one, and a race one for each loss it tries. */
struct pass_series {
    struct duel_solver *solver;
    const struct cell_grid *layout;
    enum pass_goal goal;
    uint8_t *choices;
    bool proves_upper, proves_lower;
    wide tolerance; /* the gap to aim at */
    wide whole;     /* the cost of VALUE_ONE */
};

static void keep_strategy(struct duel_solver *solver, const struct cell_grid *layout,
                          const uint8_t *choices) {
    arena_release(solver->work->keep, solver->before_strategy);
    solver->strategy = table_strategy(solver->work->keep, solver->rule, layout, choices);
}

static wide cost_of(const struct pass_series *series, uint64_t value, bool rounds_up) {
    if (value == VALUE_DOOMED)
        return NO_LIMIT;
    struct quotient cost = scale(value, series->whole, VALUE_ONE);
    return cost.whole + (rounds_up && !cost.exact);
}

static struct pass_result run(const struct pass_series *series, uint64_t loss, wide tolerance) {
    struct duel_solver *solver = series->solver;
    struct pass pass = {
        series->goal,
        loss,
        solver->is_race,
        wide_mul(solver->rule->instance->grid, VALUE_ONE),
        series->whole / DECIMAL_ONE,
        (uint64_t)wide_min(scale(tolerance, VALUE_ONE, series->whole).whole, VALUE_ONE),
        solver->sweeps,
        solver->hurry_at,
        series->choices};
    struct pass_result result = pass_run(series->layout, &pass, solver->work);
    solver->needs_sweeps |= result.needs_sweeps;
    return result;
}

/* A play that proves as much as the last one comes from a finer layout, and so is preferred. */
static void offer_upper(const struct pass_series *series, wide upper) {
    if (series->proves_upper && upper <= series->solver->upper) {
        series->solver->upper = upper;
        keep_strategy(series->solver, series->layout, series->choices);
    }
}

static void offer_lower(const struct pass_series *series, wide lower) {
    if (series->proves_lower)
        series->solver->lower = wide_max(series->solver->lower, lower);
}

static bool bound_duel(struct pass_series *series) {
    series->whole = COST_ONE;
    struct pass_result result = run(series, VALUE_ONE, series->solver->tolerance);
    if (result.is_done) {
        offer_upper(series, cost_of(series, result.upper, true));
        offer_lower(series, cost_of(series, result.lower, false));
    }
    return result.is_done;
}

/* ---- A race ----
 *
 * Let f(R) be the least mean cost of one fight whose loss costs R. It is concave, and the answer is
 * the R at which f(R) = R. So f(R) <= R makes f(R) an upper bound, and the root of a chord between
 * two lower bounds on f is a lower one. The secant method picks each R. */

struct point {
    wide loss;
    wide upper, lower; /* of f there */
};

static bool try_loss(struct pass_series *series, wide loss, wide tolerance, struct point *point) {
    for (;; series->whole *= ROOM) {
        while (series->whole < 4 * loss)
            series->whole *= 2;
        uint64_t value = (uint64_t)scale(loss, VALUE_ONE, series->whole).whole;
        struct pass_result result = run(series, value, tolerance);
        if (!result.is_done)
            return false;
        /* The loss was rounded down, which leaves f too low by less than one value. */
        *point = (struct point){loss,
                                result.needs_room || result.upper >= VALUE_ONE
                                    ? NO_LIMIT
                                    : cost_of(series, result.upper + 1, true),
                                cost_of(series, result.lower, false)};
        if (!result.needs_room || result.needs_sweeps || series->whole > RACE_COST_MAX)
            return true;
    }
}

static bool prove_no_win(const struct pass_series *series) {
    struct pass_series reach = *series;
    reach.goal = PASS_REACH;
    reach.choices = NULL;
    struct pass_result result = run(&reach, VALUE_ONE - 1, 0);
    series->solver->is_infeasible = result.is_done && result.lower != 0;
    return result.is_done;
}

static wide chord_root(struct point below, struct point above) {
    wide gain = below.lower - below.loss;
    return below.loss + scale(above.loss - below.loss, gain, gain + above.loss - above.lower).whole;
}

/* The value of f that steers the search. */
static wide steering(const struct pass_series *series, struct point point) {
    return series->goal == PASS_BOUND ? point.lower : point.upper;
}

struct root_bracket {
    struct point below, above; /* the nearest on each side, by `lower`; a loss of -1 for none */
    wide least, most;          /* the root lies between them */
};

static void narrow(const struct pass_series *series, struct root_bracket *bracket,
                   struct point point) {
    if (point.upper <= point.loss && point.upper < bracket->most) {
        bracket->most = point.upper;
        offer_upper(series, point.upper);
    }
    if (point.lower >= point.loss && point.loss > bracket->below.loss)
        bracket->below = point;
    else if (point.lower < point.loss &&
             (bracket->above.loss < 0 || point.loss < bracket->above.loss))
        bracket->above = point;
    if (bracket->below.loss < 0)
        return;
    bracket->least = wide_max(bracket->least, bracket->below.lower);
    if (bracket->above.loss > bracket->below.loss)
        bracket->least = wide_max(bracket->least, chord_root(bracket->below, bracket->above));
    offer_lower(series, bracket->least);
}

/* The next loss to try: just above the root until the upper bound is close, and then just below. */
static wide next_loss(const struct pass_series *series, const struct root_bracket *bracket,
                      double root) {
    wide guess = (wide)fmin(fmax(root, 0), wide_to_double(RACE_COST_MAX));
    guess = wide_min(wide_max(guess, bracket->least), bracket->most);
    if (bracket->most - guess > series->tolerance / 2)
        return guess + series->tolerance / 4;
    return wide_max(0, bracket->most - 3 * series->tolerance / 4);
}

static bool is_bracketed(const struct pass_series *series, const struct root_bracket *bracket,
                         double root) {
    if (series->proves_lower)
        return bracket->most - bracket->least <= series->tolerance;
    return wide_to_double(bracket->most) - root <= wide_to_double(series->tolerance);
}

struct secant {
    struct root_bracket bracket;
    struct point last; /* with a loss of -1 at first */
    wide loss;         /* the next to try */
    double win_rate;   /* 1 less the slope of f */
};

static wide stride_of(const struct secant *secant) {
    wide from = wide_max(0, secant->last.loss);
    return wide_max(secant->loss - from, from - secant->loss);
}

/* Far from the root, a rough value steers as well as a fine one. */
static wide step_tolerance(const struct pass_series *series, const struct secant *secant) {
    bool is_coarse = cell_grid_is_coarse(series->layout);
    wide finest = series->tolerance / 8;
    if (!is_coarse)
        finest = wide_min(finest, series->solver->tolerance);
    double rough = wide_to_double(stride_of(secant)) * (is_coarse ? 1e-4 : 1e-6);
    return (wide)(fmax(wide_to_double(finest), rough) * secant->win_rate);
}

/* Picks the next loss. False if there is no need of one. */
static bool steer(const struct pass_series *series, struct secant *secant, struct point point) {
    wide value = steering(series, point);
    if (secant->last.loss >= 0 && stride_of(secant) > 4 * series->tolerance) {
        double slope = wide_to_double(value - steering(series, secant->last)) /
                       wide_to_double(point.loss - secant->last.loss);
        secant->win_rate = fmin(1, fmax(1 - slope, 1e-9));
    }
    double root =
        wide_to_double(point.loss) + wide_to_double(value - point.loss) / secant->win_rate;
    root = fmin(root, 1e3 * wide_to_double(value));
    if (series->goal <= PASS_CHOOSE)
        series->solver->estimate = (wide)fmin(fmax(root, 1), wide_to_double(RACE_COST_MAX));
    secant->last = point;
    secant->loss = next_loss(series, &secant->bracket, root);
    return !is_bracketed(series, &secant->bracket, root) && secant->loss != point.loss;
}

/* A player who cannot die needs no search. */
static bool bound_one_fight(struct pass_series *series) {
    struct point point;
    if (!try_loss(series, 0, series->solver->tolerance, &point))
        return false;
    if (point.lower == NO_LIMIT) {
        series->solver->is_infeasible = series->proves_lower;
        return true;
    }
    offer_lower(series, point.lower);
    if (steering(series, point) == NO_LIMIT)
        return !series->proves_lower || prove_no_win(series);
    offer_upper(series, point.upper);
    if (series->goal <= PASS_CHOOSE)
        series->solver->estimate = steering(series, point);
    return true;
}

static bool bound_by_chords(struct pass_series *series, struct secant secant) {
    struct duel_solver *solver = series->solver;
    bool may_lack_win = series->proves_lower; /* and that is not yet known */
    for (int step = 0; step < SECANT_STEPS_MAX && !solver->is_infeasible; step++) {
        struct point point;
        if (!try_loss(series, secant.loss, step_tolerance(series, &secant), &point))
            return false;
        if (point.lower == NO_LIMIT) {
            solver->is_infeasible = series->proves_lower;
            return true;
        }
        narrow(series, &secant.bracket, point);
        may_lack_win &= secant.bracket.most == NO_LIMIT;
        if (steering(series, point) == NO_LIMIT || !steer(series, &secant, point))
            break;
        if (may_lack_win && secant.win_rate < 1e-3) {
            may_lack_win = false;
            if (!prove_no_win(series))
                return false;
        }
    }
    /* With no upper bound, there may be no win at all, even where f never rose above R. */
    return !may_lack_win || prove_no_win(series);
}

/* Picks the next loss after one at which f(R) = R, which says nothing of the slope. If that loss is
 * at the root, but was solved only roughly, it is solved again. False if there is no need of one.
 */
static bool steer_upward(const struct pass_series *series, struct secant *secant,
                         struct point point) {
    wide most = secant->bracket.most;
    if (most - point.loss > series->tolerance) {
        secant->loss = wide_min(4 * point.loss + 1, point.loss / 2 + most / 2);
        return secant->loss <= RACE_COST_MAX;
    }
    bool was_rough = stride_of(secant) > 4 * series->tolerance;
    secant->last = point;
    secant->loss = wide_max(0, most - 3 * series->tolerance / 4);
    return was_rough && series->proves_lower && most - secant->bracket.least > series->tolerance;
}

/* A player who can choose to die at time 0 has f(R) = R at every R up to the answer, so no chord
 * starts above that line, and the search comes down from above.
 *
 * Let m be `chance`, the least of any way through time 0, and g be m steps of the grid. A play that
 * can win either wins at time 0 with a chance of at least m, or has a mean length of at least g.
 * Say f(R) >= R - e, with e < mR. That rules out the first, and the second needs a mean time of at
 * least Rg / (g + e). */
static bool bound_from_above(struct pass_series *series, struct secant secant, double chance) {
    struct root_bracket *bracket = &secant.bracket;
    double length = chance * wide_to_double(series->solver->rule->instance->grid * DECIMAL_ONE);
    for (int step = 0; step < SECANT_STEPS_MAX; step++) {
        double loss = wide_to_double(secant.loss);
        wide tolerance =
            (wide)(wide_to_double(step_tolerance(series, &secant)) * fmin(1, length / (loss + 1)));
        struct point point;
        if (!try_loss(series, secant.loss, tolerance, &point))
            return false;
        double shortfall = (1 + 1e-6) * wide_to_double(wide_max(0, point.loss - point.lower));
        if (shortfall < chance * loss)
            bracket->least = wide_max(
                bracket->least, point.loss - (wide)ceil(loss * shortfall / (length + shortfall)));
        offer_lower(series, bracket->least);
        bool is_above = steering(series, point) < point.loss - 2 * tolerance - 2;
        if (is_above || series->goal != PASS_BOUND)
            narrow(series, bracket, point);
        if (!(is_above ? steer(series, &secant, point) : steer_upward(series, &secant, point)))
            break;
    }
    return true;
}

static bool bound_race(struct pass_series *series) {
    struct duel_solver *solver = series->solver;
    const struct instance_opposition *opposition = solver->rule->instance->opposition;
    struct secant secant = {
        {{.loss = -1}, {.loss = -1}, 0, NO_LIMIT}, {.loss = -1}, solver->estimate, 0.7};
    series->whole = DECIMAL_ONE * ROOM * (secant.loss / DECIMAL_ONE + 1);
    if (opposition->hp[SIDE_PLAYER] == NO_LIMIT)
        return bound_one_fight(series);
    if (opposition->start > 0)
        return bound_by_chords(series, secant);
    struct instant first =
        control_graph_first_instant(series->layout->graph, solver->work->scratch);
    if (first.most_hurt < opposition->hp[SIDE_PLAYER] ||
        !method_is_on(solver->work, "duel/death-at-once"))
        return bound_by_chords(series, secant);
    struct point free_loss;
    if (!try_loss(series, 0, series->tolerance / 8, &free_loss))
        return false;
    if (free_loss.lower > series->tolerance)
        return bound_by_chords(series, secant);
    if (series->proves_lower && !prove_no_win(series))
        return false;
    return solver->is_infeasible || bound_from_above(series, secant, first.least_chance);
}

/* ---- The passes that a layout needs ---- */

static bool bound(struct pass_series series) {
    return series.solver->is_race ? bound_race(&series) : bound_duel(&series);
}

static struct pass_series series_on(struct duel_solver *solver, const struct cell_grid *layout,
                                    enum pass_goal goal) {
    size_t cells = (size_t)layout->graph->choice_count * cell_grid_cells(layout);
    return (struct pass_series){solver, layout, goal,
                                ARENA_TRY(solver->work->scratch, uint8_t, cells + 1),
                                .tolerance = COST_SETTLED};
}

/* Every play is in a graph of the full breadth, up to its frontier. */
static bool bound_from_below(struct pass_series series) {
    struct cell_grid best;
    if (series.layout->graph->breadth != BREADTH_ALL || duel_is_done(series.solver))
        return true;
    return cell_grid_make(&best, series.layout->graph, series.layout->axes, LANDS_BEST,
                          series.solver->work) &&
           bound((struct pass_series){series.solver, &best, PASS_BOUND, .proves_lower = true,
                                      .tolerance = series.tolerance});
}

bool duel_solve_exactly(struct duel_solver *solver, const struct cell_grid *layout) {
    bool is_all = layout->graph->breadth == BREADTH_ALL && control_graph_is_whole(layout->graph);
    struct pass_series series = series_on(solver, layout, is_all ? PASS_BOTH : PASS_CHOOSE);
    series.proves_upper = true;
    series.proves_lower = is_all;
    return series.choices && bound(series) && (is_all || bound_from_below(series));
}

bool duel_solve_coarsely(struct duel_solver *solver, const struct cell_grid *blended) {
    struct pass_series series = series_on(solver, blended, PASS_CHOOSE);
    series.tolerance = wide_max(COST_SETTLED, solver->estimate / 200);
    struct cell_grid worst;
    if (!series.choices || !bound(series) ||
        !cell_grid_make(&worst, blended->graph, blended->axes, LANDS_WORST, solver->work))
        return false;
    series.tolerance = wide_max(COST_SETTLED, solver->estimate / 200);
    struct pass_series follow = series;
    follow.layout = &worst;
    follow.goal = PASS_FOLLOW;
    follow.proves_upper = true;
    if (!bound(follow))
        return false;
    if (solver->upper == NO_LIMIT && control_graph_is_whole(blended->graph))
        keep_strategy(solver, blended, series.choices);
    return bound_from_below(series);
}

/* The rules' formulas for defence, cooldowns and rising cost, as the special solvers use them.
 * The replayer has its own on purpose. */
#ifndef GCSOLVE_SOLVE_COMMON_FORMULAS_H
#define GCSOLVE_SOLVE_COMMON_FORMULAS_H

#include "rules/scenario.h"

/* What a hit of `damage` takes from a target. It never falls as `damage` rises. */
static inline decimal hit_after_defence(const struct scenario *scenario, decimal damage,
                                        int target) {
    const struct target *defence = &scenario->targets[target];
    if ((defence->armor | defence->resist) == 0)
        return damage;
    decimal pierced = wide_min(damage, wide_max(damage - defence->armor, scenario->chip));
    if (defence->resist == 0)
        return pierced;
    return wide_div(pierced * (DECIMAL_ONE - defence->resist) + DECIMAL_ONE / 2, DECIMAL_ONE);
}

/* value * factor, rounded half up. An overflow stays one. */
static inline wide times_factor(wide value, decimal factor) {
    if (factor == DECIMAL_ONE || (value == WIDE_MAX && factor != 0))
        return value;
    wide whole = wide_div(value, DECIMAL_ONE);
    wide part = wide_add(wide_mul(value - whole * DECIMAL_ONE, factor), DECIMAL_ONE / 2);
    return wide_add(wide_mul(whole, factor), wide_div(part, DECIMAL_ONE));
}

/* Casts a skill `casts` times in a row, each as early as it can start, from `now` on. Returns when
 * the last one ends, and moves `ready` on to when the skill can start again. Times saturate. */
static inline wide cast_in_a_row(wide now, wide *ready, wide cast, wide cooldown, wide casts) {
    wide last_start = wide_max(now, *ready);
    if (casts > 1)
        last_start = wide_add(last_start, wide_mul(wide_max(cooldown, cast), casts - 1));
    *ready = wide_add(last_start, cooldown);
    return wide_add(last_start, cast);
}

/* What a skill costs, in any one unit. `top` is NO_LIMIT if there is no cap. */
struct cost {
    wide first, step, top;
};

static inline struct cost skill_cost(const struct skill *skill) {
    return (struct cost){skill->cost, skill->step, skill->max_cost};
}

/* The same cost, with neither step nor cap unless it really rises. So `step` tells whether it does,
 * and a part that has no effect cannot spoil a common factor. */
static inline struct cost skill_cost_normalised(const struct skill *skill) {
    if (skill->step > 0 && skill->max_cost > skill->cost)
        return skill_cost(skill);
    return (struct cost){.first = skill->cost, .top = NO_LIMIT};
}

/* The greatest factor that `unit` shares with every part of the price. */
static inline wide cost_gcd(struct cost cost, wide unit) {
    unit = wide_gcd(cost.first, wide_gcd(cost.step, unit));
    return cost.top == NO_LIMIT ? unit : wide_gcd(cost.top, unit);
}

/* The price in a larger unit, which divides every part of it. */
static inline struct cost cost_in(struct cost cost, wide unit) {
    return (struct cost){wide_div(cost.first, unit), wide_div(cost.step, unit),
                         cost.top == NO_LIMIT ? NO_LIMIT : wide_div(cost.top, unit)};
}

/* The cost of the cast that follows `done` others, saturating. */
static inline wide cost_next(struct cost cost, wide done) {
    return wide_min(wide_add(cost.first, wide_mul(cost.step, done)), cost.top);
}

/* The cost of the first `casts` casts together, saturating. */
static inline wide cost_total(struct cost cost, wide casts) {
    if (cost.step == 0 || casts == 0)
        return wide_mul(cost.first, casts);
    wide uncapped = casts;
    if (cost.top != NO_LIMIT)
        uncapped = wide_min(casts, wide_div(cost.top - cost.first, cost.step) + 1);
    wide ends = wide_add(cost.first, cost_next(cost, uncapped - 1));
    wide twice = wide_mul(ends, uncapped);
    if (twice == WIDE_MAX)
        return WIDE_MAX;
    return wide_add(twice / 2, wide_mul(cost.top, casts - uncapped));
}

#endif

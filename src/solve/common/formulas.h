/* The rules' two formulas, as the solvers use them. The replayer has its own on purpose. */
#ifndef GCSOLVE_SOLVE_COMMON_FORMULAS_H
#define GCSOLVE_SOLVE_COMMON_FORMULAS_H

#include "rules/scenario.h"

/* What a hit of `damage` takes from a target. It never falls as `damage` rises. */
static inline decimal hit_after_defence(const struct scenario *scenario, decimal damage,
                                        int target) {
    const struct target *defence = &scenario->targets[target];
    decimal pierced = wide_min(damage, wide_max(damage - defence->armor, scenario->chip));
    if (defence->resist == 0)
        return pierced;
    return wide_div(pierced * (DECIMAL_ONE - defence->resist) + DECIMAL_ONE / 2, DECIMAL_ONE);
}

/* What a skill costs, in any one unit. `top` is NO_LIMIT if there is no cap. */
struct price {
    wide first, step, top;
};

static inline struct price price_of(const struct skill *skill) {
    return (struct price){skill->cost, skill->step, skill->max_cost};
}

/* The greatest factor that `unit` shares with every part of the price. */
static inline wide price_gcd(struct price price, wide unit) {
    unit = wide_gcd(price.first, wide_gcd(price.step, unit));
    return price.top == NO_LIMIT ? unit : wide_gcd(price.top, unit);
}

/* The price in a larger unit, which divides every part of it. */
static inline struct price price_in(struct price price, wide unit) {
    return (struct price){wide_div(price.first, unit), wide_div(price.step, unit),
                          price.top == NO_LIMIT ? NO_LIMIT : wide_div(price.top, unit)};
}

/* The cost of the cast that follows `done` others, saturating. */
static inline wide price_next(struct price price, wide done) {
    return wide_min(wide_add(price.first, wide_mul(price.step, done)), price.top);
}

/* The cost of the first `casts` casts together, saturating. */
static inline wide price_total(struct price price, wide casts) {
    if (price.step == 0 || casts == 0)
        return wide_mul(price.first, casts);
    wide uncapped = casts;
    if (price.top != NO_LIMIT)
        uncapped = wide_min(casts, wide_div(price.top - price.first, price.step) + 1);
    wide ends = wide_add(price.first, price_next(price, uncapped - 1));
    wide twice = wide_mul(ends, uncapped);
    if (twice == WIDE_MAX)
        return WIDE_MAX;
    return wide_add(twice / 2, wide_mul(price.top, casts - uncapped));
}

#endif

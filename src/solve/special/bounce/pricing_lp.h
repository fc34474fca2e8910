/* The pricing subproblem: the cheapest way to kill one target, when each level's hits have a price.
 */
#ifndef GCSOLVE_SOLVE_SPECIAL_BOUNCE_PRICING_LP_H
#define GCSOLVE_SOLVE_SPECIAL_BOUNCE_PRICING_LP_H

#include "solve/special/bounce/instance.h"

/* Fractional counts are held in this many parts of a hit. */
#define GRAIN ((wide)1 << 20)

/* What a target can get from one attack: a level's hit, or a miss, whose level is past the last. */
struct option {
    wide damage, price;
    int level;
};

/* A target's rows of at most `attacks` hits. The cheapest fractional row mixes `strong` and `weak`.
 */
struct subproblem {
    wide hp, attacks;
    int levels;
    int option_count;
    struct option options[LEVELS_MAX + 1]; /* weakest first */
    const struct option *strong, *weak;
    wide least; /* the cost of that row, rounded up: no row costs less */
};

/* `prices` must not rise, and `attacks` first hits must kill the target. A price times `attacks`,
 * or times the target's HP, must stay within 2^125. */
void subproblem_open(struct subproblem *subproblem, const struct bounce_target *target, int levels,
                     const wide *prices, wide attacks);

/* Writes the cheapest fractional row, in grains, rounded so that it kills. */
void subproblem_fractional_row(const struct subproblem *subproblem, wide *row);

/* The most by which `least` can fall for each further attack. */
wide subproblem_slope(const struct subproblem *subproblem);

/* Writes the row that gives `strong` of its `turns` to the strong option, and the rest to the weak.
 */
void subproblem_pair_row(const struct subproblem *subproblem, wide strong, wide turns, wide *row);

/* The damage that the weak option leaves open, if it takes every turn. */
static inline wide pair_need(const struct subproblem *subproblem) {
    return subproblem->hp - subproblem->attacks * subproblem->weak->damage;
}

/* What the strong option adds to the weak one, in damage and in price. */
static inline wide pair_gain(const struct subproblem *subproblem) {
    return subproblem->strong->damage - subproblem->weak->damage;
}

static inline wide pair_price(const struct subproblem *subproblem) {
    return subproblem->strong->price - subproblem->weak->price;
}

#endif

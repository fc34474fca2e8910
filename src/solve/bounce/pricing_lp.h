/* The ways to kill one foe, when each level's hits have a price. */
#ifndef GCSOLVE_SOLVE_BOUNCE_PRICING_LP_H
#define GCSOLVE_SOLVE_BOUNCE_PRICING_LP_H

#include "solve/bounce/instance.h"

/* Fractional counts are held in this many parts of a hit. */
#define GRAIN ((wide)1 << 20)

/* What a foe can get from one attack: a level's hit, or a miss, whose level is past the last. */
struct option {
    wide damage, price;
    int level;
};

/* A foe's rows of at most `attacks` hits. The cheapest fractional row mixes `strong` and `weak`. */
struct rows {
    wide hp, attacks;
    int levels;
    int option_count;
    struct option options[LEVELS_MAX + 1]; /* weakest first */
    const struct option *strong, *weak;
    wide least; /* the cost of that row, rounded up: no row costs less */
};

/* `prices` must not rise, and `attacks` first hits must kill the foe. A price times `attacks`, or
 * times the foe's HP, must stay within 2^125. */
void rows_open(struct rows *rows, const struct foe *foe, int levels, const wide *prices,
               wide attacks);

/* Writes the cheapest fractional row, in grains, rounded so that it kills. */
void rows_fractional(const struct rows *rows, wide *row);

/* The most by which `least` can fall for each further attack. */
wide rows_relief(const struct rows *rows);

/* Writes the row that gives `strong` of its `turns` to the strong option, and the rest to the weak.
 */
void rows_write_pair(const struct rows *rows, wide strong, wide turns, wide *row);

/* The damage that the weak option leaves open, if it takes every turn. */
static inline wide pair_need(const struct rows *rows) {
    return rows->hp - rows->attacks * rows->weak->damage;
}

/* What the strong option adds to the weak one, in damage and in price. */
static inline wide pair_gain(const struct rows *rows) {
    return rows->strong->damage - rows->weak->damage;
}

static inline wide pair_price(const struct rows *rows) {
    return rows->strong->price - rows->weak->price;
}

#endif

/* An amount that is left to chance: 8-12, 2d6+3, 1d8+1d6. */
#ifndef GCSOLVE_RULES_DICE_H
#define GCSOLVE_RULES_DICE_H

#include "base/arena.h"
#include "base/decimal.h"

/* The limits: the values of one die or range, and the number and totals of several dice. */
enum { RANGE_VALUES_MAX = 1000000, DICE_MAX = 100, DICE_TOTALS_MAX = 1000 };

/* A sum of draws, each uniform over 0, 1, ... its sides - 1. All zero is no dice. */
struct dice {
    const int *sides; /* per die; at least 2 */
    int count;
    int highest; /* total */
};

/* `least` plus the dice. So 8-12 is 8 with one die of five sides, and 2d6 is 2 with two of six. */
struct rolled {
    decimal least;
    struct dice dice;
};

/* The dice with `count` more. A die of one side adds nothing. The caller keeps to the limits. */
struct dice dice_add(struct arena *arena, struct dice dice, int count, int sides);

/* The chance of each total, from 0 to the highest. */
const double *dice_chances(struct arena *arena, struct dice dice);

static inline decimal rolled_most(struct rolled rolled) {
    return rolled.least + rolled.dice.highest * DECIMAL_ONE;
}

#endif

/* What the mana solver can say about an instance, by leaving the cooldowns out. */
#ifndef GCSOLVE_SOLVE_SPECIAL_SINGLE_KNAPSACK_RELAXATION_H
#define GCSOLVE_SOLVE_SPECIAL_SINGLE_KNAPSACK_RELAXATION_H

#include "solve/special/single/instance.h"

/* What a cast is paid with: its price, or its cast time. */
enum currency { CURRENCY_MANA, CURRENCY_TICKS };

struct knapsack {
    wide *counts; /* the best found: casts per skill, in work->scratch; NULL if none */
    wide value;   /* their cost, or their damage */
    wide bound;   /* proven: no less cost, or no more damage */
};

/* The least cost of at least `damage`. The bound is NO_LIMIT if the uses do not allow it. */
struct knapsack knapsack_cheapest(const struct single *single, struct work *work,
                                  enum currency currency, wide damage);

/* The most damage that `funds` pay for, which is known to be at most `limit`. */
struct knapsack knapsack_strongest(const struct single *single, struct work *work,
                                   enum currency currency, wide funds, wide limit);

#endif

/* The pricing problem: the cheapest pattern of hits that kills one target, when each hit has a
 * price of either sign and none may land after the kill. It is an unbounded knapsack. */
#ifndef GCSOLVE_SOLVE_SPECIAL_GROUP_PRICING_DP_H
#define GCSOLVE_SOLVE_SPECIAL_GROUP_PRICING_DP_H

#include "base/budget.h"
#include "base/wide.h"

enum { PRICING_HITS_MAX = 512, PRICING_HP_MAX = 4095 };

/* The most by which a price differs from 0. */
#define PRICE_MAX (INT64_C(1) << 49)

struct priced_hit {
    wide damage; /* 1..2^71 */
    int64_t price;
};

/* The caller sets the hits, of which there must be one, and then calls pricing_prepare. */
struct pricing_dp {
    int count;
    struct priced_hit hits[PRICING_HITS_MAX];
    int tabled;                        /* the most HP that `least` holds */
    int64_t least[PRICING_HP_MAX + 1]; /* per HP */
};

/* Makes the answers exact up to `hp`, unless that is above PRICING_HP_MAX. */
void pricing_prepare(struct pricing_dp *pricing, wide hp, struct budget *budget);

/* No pattern that takes `hp`, at most 2^71, has a lower price. */
wide pricing_least(const struct pricing_dp *pricing, wide hp);

/* Writes how often a pattern of about that price uses each hit. */
void pricing_pattern(const struct pricing_dp *pricing, wide hp, double *times);

#endif

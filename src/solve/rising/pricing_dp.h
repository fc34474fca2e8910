/* The cheapest way to kill one target, when each hit has a price and none may land after the kill.
 */
#ifndef GCSOLVE_SOLVE_RISING_PRICING_DP_H
#define GCSOLVE_SOLVE_RISING_PRICING_DP_H

#include "base/budget.h"
#include "base/wide.h"

enum { PRICING_HITS_MAX = 80, PRICING_HP_MAX = 4095 };

struct priced_hit {
    wide damage;   /* 1..2^71 */
    int64_t price; /* within 2^49 either way */
};

/* The caller sets the hits, of which there must be one. */
struct pricing {
    int count;
    struct priced_hit hits[PRICING_HITS_MAX];
    bool tabled;
    int64_t least[PRICING_HP_MAX + 1]; /* per HP */
};

/* Returns a price that no way to take `hp` is below, and writes how often a way that costs about
 * that much uses each hit. */
wide pricing_solve(struct pricing *pricing, wide hp, double *times, struct budget *budget);

/* After that, the same price for any less HP. */
wide pricing_least(const struct pricing *pricing, wide hp);

#endif

/* The cheapest way to kill one foe, when each hit has a toll and none may land after the kill. */
#ifndef GCSOLVE_SOLVE_RISING_PRICING_DP_H
#define GCSOLVE_SOLVE_RISING_PRICING_DP_H

#include "base/budget.h"
#include "base/wide.h"

enum { WAYS_HITS_MAX = 80, WAYS_HP_MAX = 4095 };

struct tolled_hit {
    wide damage;  /* 1..2^71 */
    int64_t toll; /* within 2^49 either way */
};

/* The caller sets the hits, of which there must be one. */
struct ways {
    int count;
    struct tolled_hit hits[WAYS_HITS_MAX];
    bool tabled;
    int64_t least[WAYS_HP_MAX + 1]; /* per HP */
};

/* Returns a toll that no way to take `hp` is below, and writes how often a way that costs about
 * that much uses each hit. */
wide ways_cheapest(struct ways *ways, wide hp, double *times, struct budget *budget);

/* After that, the same toll for any less HP. */
wide ways_toll(const struct ways *ways, wide hp);

#endif

/* Bounds from a price on each level's hits. */
#ifndef GCSOLVE_SOLVE_BOUNCE_LAGRANGIAN_BOUND_H
#define GCSOLVE_SOLVE_BOUNCE_LAGRANGIAN_BOUND_H

#include "solve/bounce/master_lp.h"
#include "solve/common/work.h"

/* What some prices say about a number of attacks. */
struct quote {
    wide attacks;
    wide *prices; /* per level, never rising */
    wide worth;   /* of one attack's hits */
    wide *floors; /* per foe: none of its rows costs less */
    wide slack;   /* the worth of all attacks, less the floors; below 0 it proves them too few */
    wide relief;  /* about how much the floors fall with each further attack */
};

struct market {
    const struct group *group;
    struct work *work;
    struct mix *mix;
    wide scale;        /* the worth to give one attack */
    int64_t care;      /* the steps that a foe's cheapest row may take; 0 for fractional rows */
    struct quote best; /* the one that leaves the bound the least slack */
    struct quote trial;
};

/* Starts with fractional rows. False without the memory. */
bool market_open(struct market *market, const struct group *group, const struct standing *standing,
                 struct work *work);

/* Looks for better prices, raising `bound` past all that they rule out. Unless the budget ran out,
 * which gives false, `best` is then a quote for the bound, and the mix holds a table. */
bool market_tune(struct market *market, wide *bound);

/* The same with the best prices as they are, and without the mix. */
bool market_review(struct market *market, wide *bound);

/* A quote at the best prices, valid until the next call. NULL if the budget ran out. */
const struct quote *market_quote(struct market *market, wide attacks);

#endif

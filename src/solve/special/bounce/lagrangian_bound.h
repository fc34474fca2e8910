/* A Lagrangian bound, from a price on each level's hits. */
#ifndef GCSOLVE_SOLVE_SPECIAL_BOUNCE_LAGRANGIAN_BOUND_H
#define GCSOLVE_SOLVE_SPECIAL_BOUNCE_LAGRANGIAN_BOUND_H

#include "solve/common/work.h"
#include "solve/special/bounce/master_lp.h"

/* What some prices say about a number of attacks. */
struct dual_bound {
    wide attacks;
    wide *prices;     /* per level, never rising */
    wide worth;       /* of one attack's hits */
    wide *row_bounds; /* per target: none of its rows costs less */
    wide slack; /* the worth of all attacks, less the row bounds; below 0 it proves them too few */
    wide slope; /* about how much the row bounds fall with each further attack */
};

struct pricing {
    const struct bounce_instance *instance;
    struct work *work;
    struct incumbent *incumbent;
    struct master_lp *master;
    wide scale;    /* the worth to give one attack */
    int64_t steps; /* the steps that a target's cheapest row may take; 0 for fractional rows */
    struct dual_bound best; /* the one that leaves the bound the least slack */
    struct dual_bound trial;
};

/* Starts with fractional rows. False without the memory. */
bool pricing_open(struct pricing *pricing, struct bounce_search *search);

/* Looks for better prices, raising the incumbent's bound past all that they rule out. Unless the
 * budget ran out, which gives false, `best` then stands at that bound, and the master LP holds a
 * table. */
bool pricing_tune(struct pricing *pricing);

/* The same with the best prices as they are, and without the master LP. */
bool pricing_review(struct pricing *pricing);

/* A dual bound at the best prices, valid until the next call. NULL if the budget ran out. */
const struct dual_bound *pricing_dual_bound(struct pricing *pricing, wide attacks);

#endif

/* A duel as a flow: casts may be split, and only their totals must fit the time and the pool. */
#ifndef GCSOLVE_SOLVE_SINGLE_LP_BOUND_H
#define GCSOLVE_SOLVE_SINGLE_LP_BOUND_H

#include "solve/single/instance.h"

/* The best flow, in floating point: it guides searches and proves nothing. */
struct rates {
    wide ticks;        /* the time that it fills */
    double tick_worth; /* the damage that one more tick of casting would bring */
    double mana_worth; /* and one more unit of the pool */
    double *casts;     /* per move, in work->scratch */
};

struct rates rates_within(const struct duel *duel, struct work *work, wide ticks);

/* The flow over the burst's time, or over the least time in which one kills. Raises `best->bound`
 * by what its prices prove. */
struct rates rates_settle(const struct duel *duel, struct work *work, struct best *best);

/* Whether the flow casts the move as often as its cooldown allows. */
bool rates_on_cooldown(const struct duel *duel, const struct rates *rates, int move);

/* What one more cast of the move takes from the pool or from its uses, in damage. */
double rates_toll(const struct duel *duel, const struct rates *rates, int move);

/* A guess at how much the flow gains by passing over the move's clashes with others. */
double rates_urgency(const struct duel *duel, const struct rates *rates, int move);

/* Exact prices, in 1 / `scale` of a damage unit. They claim that casts within t ticks, each
 * counted at its damage less its move's `premium`, never come to more than t * tick + head_start.
 * No price is negative. */
struct tariff {
    wide scale;
    wide tick, head_start;
    wide mana;
    wide *premium; /* per move */
};

/* The flow's own prices, with their premiums in the caller's array. */
struct tariff rates_tariff(const struct duel *duel, const struct rates *rates, wide *premium);

/* Records the bound that a true tariff proves. */
void rates_prove(const struct duel *duel, struct work *work, const struct tariff *tariff,
                 struct best *best);

#endif

/* An instance as an LP: casts may be split, and only their totals must fit the time and the pool.
 */
#ifndef GCSOLVE_SOLVE_SPECIAL_SINGLE_LP_BOUND_H
#define GCSOLVE_SOLVE_SPECIAL_SINGLE_LP_BOUND_H

#include "solve/special/single/instance.h"

/* The LP's optimum, in floating point: it guides searches and proves nothing. */
struct count_lp {
    wide ticks;        /* the time that it fills */
    double tick_price; /* the damage that one more tick of casting would bring */
    double mana_price; /* and one more unit of the pool */
    double *casts;     /* per skill, in work->scratch */
};

struct count_lp count_lp_solve(const struct single *single, struct work *work, wide ticks);

/* The LP over the burst's time, or over the least time in which one kills. Tightens
 * `incumbent->bound` by what its prices prove. */
struct count_lp count_lp_bound(const struct single *single, struct work *work,
                               struct incumbent *incumbent);

/* Whether the LP casts the skill as often as its cooldown allows. */
bool count_lp_on_cooldown(const struct single *single, const struct count_lp *lp, int skill);

/* What one more cast of the skill takes from the pool or from its uses, in damage. */
double count_lp_limit_price(const struct single *single, const struct count_lp *lp, int skill);

/* A guess at how much the LP gains by passing over the skill's clashes with others. */
double count_lp_urgency(const struct single *single, const struct count_lp *lp, int skill);

/* Exact prices, in 1 / `scale` of a damage unit. They claim that casts within t ticks, each
 * counted at its damage less its skill's `multiplier`, never come to more than t * tick +
 * head_start. No price is negative. */
struct duals {
    wide scale;
    wide tick, head_start;
    wide mana;
    wide *multiplier; /* per skill */
};

/* The LP's own prices, with their multipliers in the caller's array. */
struct duals count_lp_duals(const struct single *single, const struct count_lp *lp,
                            wide *multiplier);

/* Records the bound that follows from these prices. Their claim must be true. */
void duals_prove(const struct single *single, struct work *work, const struct duals *duals,
                 struct incumbent *incumbent);

#endif

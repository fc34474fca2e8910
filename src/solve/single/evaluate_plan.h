/* What a folded plan comes to in a duel, exactly and however often it repeats. */
#ifndef GCSOLVE_SOLVE_SINGLE_EVALUATE_PLAN_H
#define GCSOLVE_SOLVE_SINGLE_EVALUATE_PLAN_H

#include "solve/single/instance.h"

/* Totals saturate. */
struct measure {
    wide ticks, damage, spent;
    wide *casts; /* per move, in work->scratch */
    bool legal; /* within the uses, the pool and the horizon; false too if the row's work ran out */
};

/* Every skill in the plan must be one of the duel's moves. */
struct measure measure_plan(const struct duel *duel, struct work *work, const struct plan *plan);

/* `plan`, then `block` over and over: up to the kill, or as far as is legal and ends within
 * `ticks`. The result is in work->keep and shares parts with both. */
struct plan measure_extend(const struct duel *duel, struct work *work, const struct plan *plan,
                           struct plan block, wide ticks);

/* Offers a plan in work->keep, cut at the kill, if it is legal and wins. */
void measure_offer(const struct duel *duel, struct work *work, struct best *best,
                   const struct plan *plan);

#endif

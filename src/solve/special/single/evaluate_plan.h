/* What a folded plan comes to in an instance, exactly and however often it repeats. */
#ifndef GCSOLVE_SOLVE_SPECIAL_SINGLE_EVALUATE_PLAN_H
#define GCSOLVE_SOLVE_SPECIAL_SINGLE_EVALUATE_PLAN_H

#include "solve/special/single/instance.h"

/* Totals saturate. */
struct evaluation {
    wide ticks, damage, spent;
    wide *casts; /* per skill, in work->scratch */
    bool legal; /* within the uses, the pool and the horizon; false too if the row's work ran out */
};

/* Every skill in the plan must be one of the instance's skills. */
struct evaluation evaluate_plan(const struct single *single, struct work *work,
                                const struct plan *plan);

/* `plan`, then `block` over and over: up to the kill, or as far as is legal and ends within
 * `ticks`. The result is in work->keep and shares parts with both. */
struct plan extend_with_block(const struct single *single, struct work *work,
                              const struct plan *plan, struct plan block, wide ticks);

/* Offers a plan in work->keep, cut at the kill, if it is legal and wins. */
void evaluate_and_offer(const struct single *single, struct work *work, struct incumbent *incumbent,
                        const struct plan *plan);

#endif

/* An instance from start to end, and what it means for its scenario. */
#ifndef GCSOLVE_SOLVE_SPECIAL_SINGLE_SINGLE_H
#define GCSOLVE_SOLVE_SPECIAL_SINGLE_SINGLE_H

#include "solve/special/single/instance.h"

/* A true bound and a first plan, found without a search. The instance must have a skill. A bound of
 * NO_LIMIT on a kill proves that there is no plan. */
struct incumbent single_start(const struct single *single, struct work *work);

/* Improves on that until it is proven or the budget ends. */
void single_finish(const struct single *single, struct work *work, struct incumbent *incumbent);

/* Puts what is known in the scenario's units. */
void single_report(const struct single *single, const struct incumbent *incumbent,
                   struct result *result);

/* Says why there is no plan, which must be proven. Skill i deals at most `damage[i]`, and `hp` is
 * needed in all. */
void single_explain(const struct scenario *scenario, const decimal *damage, decimal hp,
                    struct work *work, struct result *result);

/* Solves a scenario with one target. */
void single_solve(const struct scenario *scenario, decimal gap, struct work *work,
                  struct result *result);

#endif

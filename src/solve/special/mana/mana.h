#ifndef GCSOLVE_SOLVE_SPECIAL_MANA_MANA_H
#define GCSOLVE_SOLVE_SPECIAL_MANA_MANA_H

#include "rules/result.h"
#include "rules/scenario.h"
#include "solve/common/work.h"

void mana_solve(const struct scenario *scenario, decimal gap, struct work *work,
                struct result *result);

/* What it costs to make the cast with the best damage per cost until the target dies; among equals,
 * that of the first skill. NO_LIMIT if the casts run out. Overkill must be allowed. */
decimal mana_priority_cost(const struct scenario *scenario, struct work *work);

struct mana_search;

/* Improves the incumbent of search->whole, which is presolved. */
typedef void mana_method(struct mana_search *search);

/* As mana_solve, with `method` in place of the usual choice, so that tests can compare methods. */
void mana_solve_by(mana_method *method, const struct scenario *scenario, decimal gap,
                   struct work *work, struct result *result);

#endif

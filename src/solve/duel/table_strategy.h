/* A strategy that looks its choices up in a table, and plays by priority where that has none. */
#ifndef GCSOLVE_SOLVE_DUEL_TABLE_STRATEGY_H
#define GCSOLVE_SOLVE_DUEL_TABLE_STRATEGY_H

#include "rules/duel/strategy.h"
#include "solve/duel/value_iteration.h"

/* With no table. The rule and its instance must last as long as `keep`. */
const struct strategy *priority_strategy(struct arena *keep, const struct priority_rule *rule);

/* With a copy of a pass's choices. */
const struct strategy *table_strategy(struct arena *keep, const struct priority_rule *rule,
                                      const struct cell_grid *layout, const uint8_t *choices);

#endif

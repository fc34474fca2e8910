/* How the fights go under the way to play that was found: the columns of --outcomes. */
#ifndef GCSOLVE_ANALYSIS_FIGHT_OUTCOMES_H
#define GCSOLVE_ANALYSIS_FIGHT_OUTCOMES_H

#include "rules/result.h"
#include "rules/scenario.h"

enum { OUTCOME_EMPTY = -1 };

/* The last two are means over the fights that are won. A simulated figure ends at the first digit
 * of its standard error. */
struct fight_outcomes {
    decimal win_rate, mean_time, hp_left;
};

#define NO_FIGHT_OUTCOMES ((struct fight_outcomes){OUTCOME_EMPTY, OUTCOME_EMPTY, OUTCOME_EMPTY})

/* Of a certified result. All are empty if it is infeasible, or its kind has no chance. */
struct fight_outcomes fight_outcomes_find(struct arena *scratch, const struct scenario *scenario,
                                          const struct result *result);

#endif

/* Bounds on a duel that look only at how often each move is cast. */
#ifndef GCSOLVE_SOLVE_SINGLE_COUNT_BOUND_H
#define GCSOLVE_SOLVE_SINGLE_COUNT_BOUND_H

#include "solve/single/instance.h"

/* No plan deals more within `ticks`. The pool counts only through each move's uses. */
wide bound_damage_within(const struct duel *duel, wide ticks);

/* No plan has a better score. NO_LIMIT if the moves' uses do not allow a kill. */
wide bound_score(const struct duel *duel);

#endif

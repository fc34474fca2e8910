#ifndef GCSOLVE_SOLVE_MANA_BRANCH_AND_BOUND_H
#define GCSOLVE_SOLVE_MANA_BRANCH_AND_BOUND_H

#include "solve/mana/lp_bound.h"

/* Offers the relaxed mix with the whole pivot cast, if that fits. Returns whether the bound then
 * shows that `part` holds no better mix. */
bool split_is_needless(struct hunt *hunt, const struct shop *part, const struct relaxed *relaxed);

/* Searches `part` by settling one item after another. A smaller part may first get `patience` units
 * of work from tilt_search. True if no better mix is left; false if a limit stopped it. */
bool split_search(struct hunt *hunt, const struct shop *part, const struct relaxed *relaxed,
                  int64_t patience);

#endif

#ifndef GCSOLVE_SOLVE_MANA_CORE_DP_H
#define GCSOLVE_SOLVE_MANA_CORE_DP_H

#include "solve/mana/lp_bound.h"

/* Offers the mixes of `part` that it finds with at most `turn` units of work. Returns a bound on
 * the others: at least hunt->cost if none of them is better. */
wide offsets_search(struct hunt *hunt, const struct shop *part, const struct relaxed *relaxed,
                    int64_t turn);

#endif

#ifndef GCSOLVE_SOLVE_MANA_OFFSETS_H
#define GCSOLVE_SOLVE_MANA_OFFSETS_H

#include "solve/mana/relax.h"

/* Offers the mixes of `part` that it finds with at most `turn` units of work. Returns a bound on
 * the others: at least hunt->cost if none of them is better. */
wide offsets_search(struct hunt *hunt, const struct shop *part, const struct relaxed *relaxed,
                    int64_t turn);

#endif

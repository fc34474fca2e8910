#ifndef GCSOLVE_SOLVE_MANA_CARDINALITY_BOUND_H
#define GCSOLVE_SOLVE_MANA_CARDINALITY_BOUND_H

#include "solve/mana/lp_bound.h"

/* The least period of the number of casts that is worth a tilt. */
enum { TILT_PERIOD_MIN = 8 };

/* As offsets_search, but first with tilted prices if they suit `part`, which is tight. Each way
 * gets `turn` units of work. */
wide tilt_search(struct hunt *hunt, const struct shop *part, const struct relaxed *relaxed,
                 int64_t turn);

#endif

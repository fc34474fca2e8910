#ifndef GCSOLVE_SOLVE_BOUNCE_CORNER_H
#define GCSOLVE_SOLVE_BOUNCE_CORNER_H

#include "solve/bounce/mix.h"
#include "solve/work.h"

/* Moves the guide, keeping the total of each level, until all but a few foes have the row of one
 * table. A group for which that is too much work keeps its guide. */
void corner_guide(const struct group *group, struct guide *guide, struct work *work);

#endif

#ifndef GCSOLVE_SOLVE_BOUNCE_CORNER_H
#define GCSOLVE_SOLVE_BOUNCE_CORNER_H

#include "solve/bounce/master_lp.h"
#include "solve/common/work.h"

bool corner_suits(const struct group *group);

/* Moves the guide, keeping the total of each level, until all but a few foes have the row of one
 * table. The group must suit. */
void corner_guide(const struct group *group, struct guide *guide, struct work *work);

#endif

#ifndef GCSOLVE_SOLVE_BOUNCE_CORNER_H
#define GCSOLVE_SOLVE_BOUNCE_CORNER_H

#include "solve/bounce/master_lp.h"
#include "solve/common/work.h"

bool corner_suits(const struct bounce_instance *instance);

/* Moves the fractional solution, keeping the total of each level, until all but a few targets have
 * the row of one table. The instance must suit. */
void corner_guide(const struct bounce_instance *instance, struct fractional *fractional,
                  struct work *work);

#endif

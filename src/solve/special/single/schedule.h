#ifndef GCSOLVE_SOLVE_SPECIAL_SINGLE_SCHEDULE_H
#define GCSOLVE_SOLVE_SPECIAL_SINGLE_SCHEDULE_H

#include "solve/special/single/instance.h"

/* Runs the searches that suit the instance until the incumbent is closed or the budget ends. The
 * instance must have a skill. */
void schedule_run(const struct single *single, struct work *work, struct incumbent *incumbent);

#endif

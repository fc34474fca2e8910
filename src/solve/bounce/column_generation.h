#ifndef GCSOLVE_SOLVE_BOUNCE_COLUMN_GENERATION_H
#define GCSOLVE_SOLVE_BOUNCE_COLUMN_GENERATION_H

#include "solve/bounce/instance.h"
#include "solve/common/work.h"

/* Improves the standing of a sorted group until it is closed, or the budget or memory runs out. */
void priced_search(const struct group *group, struct work *work, struct standing *standing);

#endif

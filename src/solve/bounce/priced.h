#ifndef GCSOLVE_SOLVE_BOUNCE_PRICED_H
#define GCSOLVE_SOLVE_BOUNCE_PRICED_H

#include "solve/bounce/group.h"
#include "solve/work.h"

/* Improves the standing of a sorted group until it is closed, or the budget or memory runs out. */
void priced_search(const struct group *group, struct work *work, struct standing *standing);

#endif

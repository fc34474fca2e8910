#ifndef GCSOLVE_SOLVE_BOUNCE_THREE_TARGETS_H
#define GCSOLVE_SOLVE_BOUNCE_THREE_TARGETS_H

#include "base/budget.h"
#include "solve/bounce/instance.h"

/* Whether the group has at most three foes, with one defence and little HP. */
bool trio_fits(const struct group *group);

/* Closes the standing of such a group. */
void trio_search(const struct group *group, struct budget *budget, struct standing *standing);

#endif

#ifndef GCSOLVE_SOLVE_BOUNCE_THREE_TARGETS_H
#define GCSOLVE_SOLVE_BOUNCE_THREE_TARGETS_H

#include "base/budget.h"
#include "solve/bounce/instance.h"

/* Whether the instance has at most three targets, with one defence and little HP. */
bool trio_fits(const struct bounce_instance *instance);

/* Closes the standing of such a instance. */
void trio_search(const struct bounce_instance *instance, struct budget *budget,
                 struct standing *standing);

#endif

#ifndef GCSOLVE_SOLVE_BOUNCE_COLUMN_GENERATION_H
#define GCSOLVE_SOLVE_BOUNCE_COLUMN_GENERATION_H

#include "solve/bounce/instance.h"
#include "solve/common/work.h"

/* Improves the standing of a sorted instance until it is closed, or the budget or memory runs out.
 */
void bounce_column_generation(const struct bounce_instance *instance, struct work *work,
                              struct standing *standing);

#endif

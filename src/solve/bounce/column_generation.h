#ifndef GCSOLVE_SOLVE_BOUNCE_COLUMN_GENERATION_H
#define GCSOLVE_SOLVE_BOUNCE_COLUMN_GENERATION_H

#include "solve/bounce/instance.h"

/* Goes on until the incumbent is proven, or the budget runs out. */
void bounce_column_generation(struct bounce_search *search);

#endif

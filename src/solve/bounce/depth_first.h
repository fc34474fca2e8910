#ifndef GCSOLVE_SOLVE_BOUNCE_DEPTH_FIRST_H
#define GCSOLVE_SOLVE_BOUNCE_DEPTH_FIRST_H

#include "solve/bounce/instance.h"

/* Whether the targets share one defence, and the instance is small enough for machine words. */
bool depth_first_suits(const struct bounce_instance *instance);

/* Tries briefly to prove such an instance. */
void depth_first_search(struct bounce_search *search);

#endif

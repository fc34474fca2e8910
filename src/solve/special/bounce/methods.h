/* The methods that find a table, and the one that turns it into a plan (birkhoff.c). */
#ifndef GCSOLVE_SOLVE_SPECIAL_BOUNCE_METHODS_H
#define GCSOLVE_SOLVE_SPECIAL_BOUNCE_METHODS_H

#include "solve/special/bounce/instance.h"

/* Whether the targets share one defence, and the instance is small enough for machine words. */
bool depth_first_suits(const struct bounce_instance *instance);

/* Tries briefly to prove such an instance. */
void depth_first_search(struct bounce_search *search);

/* Goes on until the incumbent is proven, or the budget runs out. */
void bounce_column_generation(struct bounce_search *search);

/* A legal plan, in `work->keep`, of at most the table's number of attacks. */
struct plan attacks_from_table(const struct scenario *scenario,
                               const struct bounce_instance *instance,
                               const struct bounce_table *table, struct work *work);

#endif

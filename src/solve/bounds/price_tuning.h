/* Lowers a Lagrangian bound by accelerated gradient steps on a smoothed dual, whose smoothing
 * shrinks as it goes. */
#ifndef GCSOLVE_SOLVE_BOUNDS_PRICE_TUNING_H
#define GCSOLVE_SOLVE_BOUNDS_PRICE_TUNING_H

#include "solve/bounds/lagrangian_bound.h"

/* Leaves the bound settled, and no higher than it was. */
void prices_tune(struct lagrangian *bound, struct work *work, int iterations);

/* Starts from the prices of another horizon: its first half stays, and its second keeps to the end.
 */
void prices_adopt(struct lagrangian *bound, const struct lagrangian *other);

#endif

/* Lagrange multipliers for a relaxation, and what a cast earns and a state owns under them. Any
 * that are not negative give a bound. */
#ifndef GCSOLVE_SOLVE_BOUNDS_PRICES_H
#define GCSOLVE_SOLVE_BOUNDS_PRICES_H

#include "solve/bounds/relaxation.h"

struct prices {
    double *all;                    /* the next four, end to end */
    double *resources, *reservoirs; /* each has one for every step */
    double *exact_resources, *cardinalities;
    int count;
    /* From each step to the horizon; set by prices_sum. Each row has one more than the steps. */
    double *resource_sums, *reservoir_sums, *auto_sums;
};

/* All 0. */
struct prices prices_new(struct arena *arena, const struct relaxation *relaxation);

static inline double *prices_row(const struct relaxation *relaxation, double *rows, int row) {
    return rows + (size_t)row * ((size_t)relaxation->steps + 1);
}

/* A maximum that is smoothed within `width`, so that it has a gradient (Nesterov, 2005). `share` is
 * the part of that which falls to `b`. */
static inline double smooth_max(double a, double b, double width, double *share) {
    double lead = b - a;
    if (lead >= width || lead <= -width) {
        *share = lead > 0;
        return lead > 0 ? b : a;
    }
    *share = (lead + width) * (0.5 / width);
    return a + *share * *share * width;
}

/* Where a gradient is being added up, and how smoothly choices are made; a width of 0 is exact. */
struct pricing_pass {
    const struct relaxation *relaxation;
    struct prices *prices;
    double width;
    struct prices *demand; /* its resources hold differences from step to step */
};

/* Sets the sums. With a `demand`, the autos add theirs to it. */
void prices_sum(const struct pricing_pass *pricing);

/* What a source earns by starting in each step, after all that it pays. */
void prices_rewards(const struct pricing_pass *pricing, int source, double *restrict rewards);

/* Adds what so many casts in a step buy and sell to the demand. */
void prices_demand(const struct pricing_pass *pricing, int source, int step, double flow);

/* The value of the time for casts that is lost if a state waits. */
double prices_idle(const struct relaxation *relaxation, const struct prices *prices,
                   const struct state *state, int64_t until);

/* The value of all that a state has left to sell, with its autos and running dots. */
double prices_assets(const struct relaxation *relaxation, const struct prices *prices,
                     const struct state *state);

#endif

/* An upper bound on the damage by the horizon, from any state.
 *
 * Each constraint of relaxation.h has a price. A state sells all that it has left, and each
 * chain makes the casts that earn most after what they buy. A real plan buys nothing that was
 * not there, so the sum is a bound at any prices that are not negative. It is worked out in
 * doubles, and so carries a margin that covers their rounding.
 *
 * A given next cast may fall short of its chain's best, and the time before it goes unsold.
 * These two losses are its reduced cost. No plan that begins with that cast can win them back. */
#ifndef GCSOLVE_SOLVE_BOUNDS_LAGRANGIAN_BOUND_H
#define GCSOLVE_SOLVE_BOUNDS_LAGRANGIAN_BOUND_H

#include "solve/bounds/prices.h"
#include "solve/common/work.h"

struct lagrangian {
    struct relaxation relaxation;
    struct prices prices;
    double *rewards; /* per skill and step */
    double *values;  /* per chain and step: the most that it can earn from there */
    double margin;
    double root; /* the bound at the start */
    int rounds;  /* of tuning so far */
};

struct lagrangian lagrangian_new(struct arena *arena, const struct instance *instance,
                                 int64_t horizon, const int64_t *opens, bool counts_boosts);

/* Sets the rewards and values. With a `demand`, it also adds that of the chains' best casts, for
 * which `flows` is room as large as the values. */
void lagrangian_run_chains(struct lagrangian *bound, const struct pricing_pass *pricing,
                           double *flows);

/* The work of one such call. */
int64_t lagrangian_work(const struct lagrangian *bound);

/* Makes the bound ready for use, at its present prices. */
void lagrangian_settle(struct lagrangian *bound, struct arena *scratch);

/* For a state that is not past the horizon. */
double lagrangian_at(const struct lagrangian *bound, const struct state *state);

/* The reduced cost of a state's next cast: plans that begin with it stay so far below the state's
 * bound. It is far quicker to find than the bound after the cast. */
double lagrangian_reduced_cost(const struct lagrangian *bound, const struct state *state, int skill,
                               int64_t start);

#endif

/* An upper bound on the damage by the horizon, from any state. It is worked out in doubles, and so
 * carries a margin that covers their rounding. */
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
                                 int64_t horizon, const int64_t *opens);

/* Sets the rewards and values. With a `demand`, it also adds that of the chains' best casts, for
 * which `flows` is room as large as the values. */
void lagrangian_run_chains(struct lagrangian *bound, const struct pricing *pricing, double *flows);

/* The work of one such call. */
int64_t lagrangian_work(const struct lagrangian *bound);

/* Makes the bound ready for use, at its present prices. */
void lagrangian_settle(struct lagrangian *bound, struct arena *scratch);

static inline double lagrangian_chain(const struct lagrangian *bound, int number,
                                      const struct state *state) {
    const struct relaxation *relaxation = &bound->relaxation;
    const struct cast_chain *chain = &relaxation->chains[number];
    const struct instance_skill *skill = &relaxation->instance->player.skills[chain->skills[0]];
    int64_t ready = state->time;
    if (chain->opener != NONE && chain->opener != state->player.opener)
        return 0;
    if (skill->timer != NONE)
        ready = time_max(ready, state->player.timers[skill->timer] - skill->reserve);
    if (skill->gcd > 0 && (chain->count == 1 || chain->opener != NONE))
        ready = time_max(ready, state->player.timers[GCD_TIMER]);
    int64_t step = relaxation->stride == 1 ? ready : ready / relaxation->stride;
    return prices_row(relaxation, bound->values, number)[time_min(step, relaxation->steps)];
}

/* For a state that is not past the horizon. */
double lagrangian_at(const struct lagrangian *bound, const struct state *state);

#endif

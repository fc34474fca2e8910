#include "solve/bounds/lagrangian_bound.h"

#include <assert.h>
#include <math.h>

/* Less flow than this is not followed. */
#define FLOW_MIN 1e-3

/* A bound is a sum of fewer than 10^5 terms, each of which is off by 2^-53 of the largest total. */
#define RELATIVE_MARGIN 1e-10

struct lagrangian lagrangian_new(struct arena *arena, const struct instance *instance,
                                 int64_t horizon, const int64_t *opens, bool counts_boosts) {
    struct lagrangian bound = {.relaxation =
                                   relaxation_new(arena, instance, horizon, opens, counts_boosts),
                               .root = INFINITY};
    int row = bound.relaxation.steps + 1;
    bound.prices = prices_new(arena, &bound.relaxation);
    bound.rewards = ARENA_ZERO(arena, double, instance->player.count *row);
    bound.values = ARENA_ZERO(arena, double, bound.relaxation.chain_count *row);
    return bound;
}

/* The best of waiting a step and of each skill. `shares` gets each skill's, against those before,
 * and last that of keeping a combo open, against letting it go. */
static inline double choose(const struct lagrangian *bound, const struct cast_chain *chain,
                            const double *values, int step, double width, double *shares) {
    const struct relaxation *relaxation = &bound->relaxation;
    double best = values[step + 1];
    shares[chain->count] = 1;
    if (chain->opener != NONE)
        best = smooth_max(0,
                          best - prices_row(relaxation, bound->prices.resources,
                                            relaxation->combo_resource)[step],
                          width, &shares[chain->count]);
    for (int i = 0; i < chain->count; i++) {
        const struct priced_source *source = &relaxation->sources[chain->skills[i]];
        double reward = prices_row(relaxation, bound->rewards, chain->skills[i])[step];
        best = smooth_max(best,
                          source->times * reward +
                              values[time_min(step + source->spacing, relaxation->steps)],
                          width * source->times, &shares[i]);
    }
    return best;
}

/* Sends a flow of casts along the choices of a chain, and adds what they buy to the demand. */
__attribute__((flatten)) static void follow(const struct lagrangian *bound,
                                            const struct pricing_pass *pricing, int number,
                                            double *flows) {
    const struct relaxation *relaxation = &bound->relaxation;
    const struct cast_chain *chain = &relaxation->chains[number];
    double shares[FIGHT_SKILLS_MAX + 1];
    double *flow = prices_row(relaxation, flows, number);
    double *held = prices_row(relaxation, pricing->demand->resources, relaxation->combo_resource);
    flow[0] += chain->opener == NONE;
    for (int step = 0; step < relaxation->steps; step++) {
        double left = flow[step];
        if (left < FLOW_MIN) {
            flow[step + 1] += left;
            continue;
        }
        choose(bound, chain, prices_row(relaxation, bound->values, number), step, pricing->width,
               shares);
        for (int i = chain->count - 1; i >= 0; i--) {
            const struct priced_source *source = &relaxation->sources[chain->skills[i]];
            double part = left * shares[i];
            if (part == 0)
                continue;
            prices_demand(pricing, chain->skills[i], step, part * source->times);
            flow[time_min(step + source->spacing, relaxation->steps)] += part;
            if (source->combo != NONE)
                prices_row(relaxation, flows,
                           source->combo)[time_min(step + source->busy, relaxation->steps)] +=
                    part * source->times;
            left -= part;
        }
        left *= shares[chain->count];
        flow[step + 1] += left;
        if (chain->opener != NONE) {
            held[step] += left;
            held[step + 1] -= left;
        }
    }
}

/* The opener of a combo then earns what its chain will. */
__attribute__((flatten)) static void run_chain(struct lagrangian *bound, int number, double width) {
    const struct relaxation *relaxation = &bound->relaxation;
    const struct cast_chain *chain = &relaxation->chains[number];
    double *values = prices_row(relaxation, bound->values, number);
    double shares[FIGHT_SKILLS_MAX + 1];
    for (int step = relaxation->steps - 1; step >= 0; step--)
        values[step] = choose(bound, chain, values, step, width, shares);
    if (chain->opener == NONE)
        return;
    double *rewards = prices_row(relaxation, bound->rewards, chain->opener);
    int busy = relaxation->sources[chain->opener].busy;
    for (int step = 0; step + busy < relaxation->steps; step++)
        rewards[step] += values[step + busy];
}

void lagrangian_run_chains(struct lagrangian *bound, const struct pricing_pass *pricing,
                           double *flows) {
    const struct relaxation *relaxation = &bound->relaxation;
    prices_sum(pricing);
    for (int skill = 0; skill < relaxation->instance->player.count; skill++)
        prices_rewards(pricing, skill, prices_row(relaxation, bound->rewards, skill));
    for (int number = 0; number < relaxation->chain_count; number++)
        run_chain(bound, number, pricing->width);
    if (!pricing->demand)
        return;
    memset(flows, 0,
           (size_t)relaxation->chain_count * ((size_t)relaxation->steps + 1) * sizeof *flows);
    for (int number = relaxation->chain_count - 1; number >= 0; number--)
        follow(bound, pricing, number, flows);
}

/* The weights are fitted to measured times. */
int64_t lagrangian_work(const struct lagrangian *bound) {
    const struct relaxation *relaxation = &bound->relaxation;
    int64_t work = 6 * relaxation->resource_count + 20 * relaxation->reservoir_count;
    for (int i = 0; i < relaxation->instance->player.count; i++) {
        const struct priced_source *source = &relaxation->sources[i];
        int buffs = __builtin_popcount(source->buffs);
        work += 20 + 4 * (source->interval_count + source->sold_count) + 12 * buffs +
                (6 * source->choice_count << buffs);
    }
    return 500 + work * relaxation->steps * 3 / 2;
}

void lagrangian_settle(struct lagrangian *bound, struct arena *scratch) {
    const struct relaxation *relaxation = &bound->relaxation;
    struct arena_mark mark = arena_mark(scratch);
    const struct state *start = state_new(scratch, relaxation->instance);
    for (int i = 0; i < bound->prices.count; i++)
        assert(!(bound->prices.all[i] < 0)); /* or the sum is no bound */
    lagrangian_run_chains(bound, &(struct pricing_pass){relaxation, &bound->prices, .width = 0},
                          NULL);
    bound->margin = 0;
    double largest = lagrangian_at(bound, start);
    bound->root = largest;
    for (int resource = 0; resource < relaxation->resource_count; resource++)
        largest += relaxation->resources[resource].width *
                   prices_row(relaxation, bound->prices.resource_sums, resource)[0];
    bound->margin = largest * RELATIVE_MARGIN;
    bound->root += bound->margin;
    arena_release(scratch, mark);
}

static inline double value_of_chain(const struct lagrangian *bound, int number,
                                    const struct state *state) {
    const struct relaxation *relaxation = &bound->relaxation;
    const struct cast_chain *chain = &relaxation->chains[number];
    int64_t ready = state->time;
    if (chain->opener != NONE && chain->opener != state->player.opener)
        return 0;
    if (chain->timer != NONE)
        ready = time_max(ready, state->player.timers[chain->timer] - chain->reserve);
    if (chain->gcd_timer != NONE)
        ready = time_max(ready, state->player.timers[chain->gcd_timer]);
    return prices_row(relaxation, bound->values, number)[relaxation_step(relaxation, ready)];
}

double lagrangian_at(const struct lagrangian *bound, const struct state *state) {
    double value = wide_to_double(state->dealt) + bound->margin +
                   prices_assets(&bound->relaxation, &bound->prices, state);
    for (int number = 0; number < bound->relaxation.chain_count; number++)
        value += value_of_chain(bound, number, state);
    return value;
}

/* A state that has borrowed time may start a skill before the relaxation lets it. */
double lagrangian_reduced_cost(const struct lagrangian *bound, const struct state *state, int skill,
                               int64_t start) {
    const struct relaxation *relaxation = &bound->relaxation;
    const struct priced_source *source = &relaxation->sources[skill];
    int step = relaxation_step(relaxation, start);
    if (relaxation->instance->player.skills[skill].after != NONE || source->times > 1 ||
        step < source->first)
        return 0;
    const double *values = prices_row(relaxation, bound->values, source->chain);
    double earned = prices_row(relaxation, bound->rewards, skill)[step] +
                    values[time_min(step + source->spacing, relaxation->steps)];
    return value_of_chain(bound, source->chain, state) - earned +
           prices_idle(relaxation, &bound->prices, state, start);
}

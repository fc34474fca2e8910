#include "solve/bounds/prices.h"

#include <assert.h>
#include <math.h>

enum { SETS_MAX = 1 << PRICED_BUFFS_MAX, OPTIONS_MAX = SETS_MAX * (DOT_CHOICES_MAX + 1) };

struct prices prices_new(struct arena *arena, const struct relaxation *relaxation) {
    int rows = relaxation->resource_count + relaxation->reservoir_count;
    struct prices prices = {.count = rows * (relaxation->steps + 1) + relaxation->resource_count +
                                     relaxation->cardinality_count};
    prices.resources = prices.all = ARENA_ZERO(arena, double, prices.count);
    prices.reservoirs = prices_row(relaxation, prices.all, relaxation->resource_count);
    prices.exact_resources = prices_row(relaxation, prices.all, rows);
    prices.cardinalities = prices.exact_resources + relaxation->resource_count;
    prices.resource_sums = ARENA_ZERO(arena, double, (rows + 1) * (relaxation->steps + 1));
    prices.reservoir_sums =
        prices_row(relaxation, prices.resource_sums, relaxation->resource_count);
    prices.auto_sums = prices_row(relaxation, prices.resource_sums, rows);
    return prices;
}

static inline int within(const struct relaxation *relaxation, int64_t step) {
    return (int)time_min(step, relaxation->steps);
}

/* A buyer pays for the least, and a seller gets the most, that can lie before the horizon. */
static inline double exact_length(const struct relaxation *relaxation,
                                  const struct resource_interval *interval, int step) {
    int64_t room = relaxation->horizon + 1 - step * relaxation->stride - interval->offset;
    return (double)time_max(0, time_min(room, interval->length));
}

static inline double price_of_interval(const struct pricing_pass *pricing,
                                       const struct resource_interval *interval, int step) {
    const struct relaxation *relaxation = pricing->relaxation;
    if (interval->amount == 0)
        return 0;
    const double *sums = prices_row(relaxation, pricing->prices->resource_sums, interval->resource);
    double price = sums[within(relaxation, step + interval->from)] -
                   sums[within(relaxation, step + interval->to)];
    if (relaxation->stride > 1)
        price += pricing->prices->exact_resources[interval->resource] *
                 exact_length(relaxation, interval, step);
    return interval->amount * price;
}

static inline void demand_interval(const struct pricing_pass *pricing,
                                   const struct resource_interval *interval, int step,
                                   double flow) {
    const struct relaxation *relaxation = pricing->relaxation;
    if (interval->amount == 0)
        return;
    assert(pricing->demand);
    double *changes = prices_row(relaxation, pricing->demand->resources, interval->resource);
    flow *= interval->amount;
    changes[within(relaxation, step + interval->from)] += flow;
    changes[within(relaxation, step + interval->to)] -= flow;
    if (relaxation->stride > 1)
        pricing->demand->exact_resources[interval->resource] +=
            flow * exact_length(relaxation, interval, step);
}

/* With a stride, a gain may fall in either of two steps, and counts in the dearer. */
static inline size_t cell_of_draw(const struct pricing_pass *pricing,
                                  const struct reservoir_draw *draw, int step) {
    const struct relaxation *relaxation = pricing->relaxation;
    const double *reservoirs = pricing->prices->reservoirs;
    size_t cell =
        (size_t)draw->reservoir * ((size_t)relaxation->steps + 1) + (size_t)(step + draw->at);
    return cell +
           (relaxation->stride > 1 && draw->amount < 0 && reservoirs[cell + 1] > reservoirs[cell]);
}

/* One way to count a cast: under a set of buffs, and with some of its ticks. */
struct hit_option {
    unsigned set;
    int choice;
    double share; /* against all options before it */
};

static void demand_options(const struct pricing_pass *pricing, const struct priced_source *source,
                           const struct hit_option *options, int count, int step, double flow) {
    double bought[PRICED_BUFFS_MAX] = {0};
    for (const struct hit_option *option = options + count; option-- > options && flow > 0;) {
        double part = flow * option->share;
        flow -= part;
        if (part > 0)
            demand_interval(pricing, &source->choices[option->choice].interval, step, part);
        for (int bit = 0; option->set >> bit; bit++)
            if (option->set >> bit & 1)
                bought[bit] += part;
    }
    for (int bit = 0; source->buffs >> bit; bit++) {
        for (int i = 0; bought[bit] > 0 && i < source->window_counts[bit]; i++)
            demand_interval(pricing, &source->windows[bit][i], step, bought[bit]);
        if (source->boost_counts[bit] != NONE)
            pricing->demand->cardinalities[source->boost_counts[bit]] += bought[bit];
    }
}

/* For each set of buffs, what it costs to be boosted by them all. */
static void price_windows(const struct pricing_pass *pricing, const struct priced_source *source,
                          int step, double *windows) {
    windows[0] = 0;
    for (int bit = 0; source->buffs >> bit; bit++) {
        int count = source->boost_counts[bit];
        double price = count == NONE ? 0 : pricing->prices->cardinalities[count];
        for (int i = 0; i < source->window_counts[bit]; i++)
            price += price_of_interval(pricing, &source->windows[bit][i], step);
        for (int set = 0; set < 1 << bit; set++)
            windows[set | 1 << bit] = windows[set] + price;
    }
}

/* What the hits and ticks of a cast earn, if it buys just the windows and the time for its dot that
 * pay. */
static inline double best_option(const struct pricing_pass *pricing, int number, int step,
                                 double flow) {
    const struct relaxation *relaxation = pricing->relaxation;
    const struct priced_source *source = &relaxation->sources[number];
    double windows[SETS_MAX];
    price_windows(pricing, source, step, windows);
    int64_t room = 0;
    if (source->choices[source->choice_count - 1].ticks > 0) {
        const struct instance_skill *skill = &relaxation->instance->player.skills[number];
        room = (relaxation->horizon - step * relaxation->stride - skill->cast) / skill->tick;
    }
    struct hit_option options[OPTIONS_MAX];
    int count = 0;
    double best = -INFINITY;
    unsigned allowed = source->buffs;
    for (int i = 0; i < source->choice_count && source->choices[i].fewest <= room; i++) {
        double ticks = (double)time_min(source->choices[i].ticks, room);
        double price = price_of_interval(pricing, &source->choices[i].interval, step);
        for (unsigned set = allowed;; set = (set - 1) & allowed) {
            double value = source->hits[set] + ticks * source->ticks[set] - windows[set] - price;
            options[count] = (struct hit_option){set, i, 0};
            best = smooth_max(best, value, pricing->width, &options[count++].share);
            if (set == 0)
                break;
        }
    }
    if (flow > 0)
        demand_options(pricing, source, options, count, step, flow);
    return best;
}

/* What a source earns by starting in a step. With a `flow` above 0, so many such casts are added to
 * the demand. */
static inline double reward_of(const struct pricing_pass *pricing, int source, int step,
                               double flow) {
    const struct priced_source *spec = &pricing->relaxation->sources[source];
    struct prices *demand = flow > 0 ? pricing->demand : NULL;
    bool plain = spec->buffs == 0 && spec->choices[spec->choice_count - 1].ticks == 0;
    double reward = plain ? spec->hits[0] : best_option(pricing, source, step, flow);
    for (int i = 0; i < spec->interval_count; i++) {
        reward -= price_of_interval(pricing, &spec->intervals[i], step);
        if (demand)
            demand_interval(pricing, &spec->intervals[i], step, flow);
    }
    for (const struct reservoir_draw *draw = spec->draws; draw < spec->draws + spec->draw_count;
         draw++) {
        size_t cell = cell_of_draw(pricing, draw, step);
        reward -= draw->amount * pricing->prices->reservoirs[cell];
        if (demand)
            demand->reservoirs[cell] += flow * draw->amount;
    }
    for (int i = 0; i < spec->cardinality_count; i++) {
        reward -= pricing->prices->cardinalities[spec->cardinalities[i]];
        if (demand)
            demand->cardinalities[spec->cardinalities[i]] += flow;
    }
    for (int i = spec->first_sold; i < spec->first_sold + spec->sold_count; i++) {
        double sold =
            cardinality_sold(pricing->relaxation, &pricing->relaxation->cardinalities[i], step);
        reward += sold * pricing->prices->cardinalities[i];
        if (demand)
            demand->cardinalities[i] -= flow * sold;
    }
    return reward;
}

/* Flattened, so that all that a flow of 0 leaves out is compiled away. */
__attribute__((flatten)) void prices_rewards(const struct pricing_pass *pricing, int source,
                                             double *restrict rewards) {
    const struct priced_source *spec = &pricing->relaxation->sources[source];
    for (int step = 0; step < pricing->relaxation->steps; step++)
        rewards[step] = step < spec->first || step > spec->last
                            ? -INFINITY
                            : reward_of(pricing, source, step, 0);
}

__attribute__((flatten)) void prices_demand(const struct pricing_pass *pricing, int source,
                                            int step, double flow) {
    reward_of(pricing, source, step, flow);
}

static void sum_autos(const struct pricing_pass *pricing) {
    const struct relaxation *relaxation = pricing->relaxation;
    int64_t swing = relaxation->instance->player.swing;
    double *sums = pricing->prices->auto_sums;
    int64_t left = relaxation->horizon / swing;
    for (int step = relaxation->steps - 1; step >= 0; step--) {
        sums[step] = sums[step + 1];
        if (left == 0 || left * swing < step * relaxation->stride)
            continue;
        int64_t before = time_max(0, step * relaxation->stride - 1) / swing;
        double count = (double)(left - before);
        sums[step] += count * reward_of(pricing, relaxation->instance->player.count, step,
                                        pricing->demand ? count : 0);
        left = before;
    }
}

/* A reservoir is best carried in full to each step at which its price rises. */
void prices_sum(const struct pricing_pass *pricing) {
    const struct relaxation *relaxation = pricing->relaxation;
    struct prices *prices = pricing->prices;
    for (int resource = 0; resource < relaxation->resource_count; resource++) {
        const double *row = prices_row(relaxation, prices->resources, resource);
        double *sums = prices_row(relaxation, prices->resource_sums, resource);
        double sum = 0;
        for (int step = relaxation->steps - 1; step >= 0; step--)
            sums[step] = sum += row[step];
    }
    for (int number = 0; number < relaxation->reservoir_count; number++) {
        const struct reservoir *reservoir = &relaxation->reservoirs[number];
        const double *row = prices_row(relaxation, prices->reservoirs, number);
        double *sums = prices_row(relaxation, prices->reservoir_sums, number);
        double later = 0;
        for (int step = relaxation->steps - 1; step >= 0; step--) {
            later += reservoir->capacity * fmax(0, row[step + 1] - row[step]);
            sums[step] = later + (relaxation->stride > 1 ? reservoir->inflow[step] * row[step] : 0);
            later += reservoir->inflow[step] * row[step];
        }
    }
    if (relaxation->instance->player.swing)
        sum_autos(pricing);
}

static inline double price_between(const struct relaxation *relaxation, const struct prices *prices,
                                   int resource, int64_t from, int64_t to) {
    const double *sums = prices_row(relaxation, prices->resource_sums, resource);
    int64_t end = time_min(to, relaxation->horizon + 1);
    if (from >= end)
        return 0;
    return sums[relaxation_step(relaxation, from)] - sums[relaxation_step(relaxation, to)] +
           prices->exact_resources[resource] * (double)(end - from);
}

/* The chain of an open combo pays for its own waits, which must not count twice. */
double prices_idle(const struct relaxation *relaxation, const struct prices *prices,
                   const struct state *state, int64_t until) {
    int number = relaxation->combo_resource;
    if (!relaxation->has_open_resource || state->player.opener != NONE)
        return 0;
    int64_t from = relaxation->resources[number].timer == NONE
                       ? state->time
                       : time_max(state->time, state->player.timers[GCD_TIMER]);
    return price_between(relaxation, prices, number, from, until);
}

/* A running dot keeps as many ticks as are worth the resource that they hold. */
static double value_of_dot(const struct relaxation *relaxation, const struct prices *prices,
                           const struct state *state, int number) {
    const struct instance *instance = relaxation->instance;
    const struct instance_skill *skill = &instance->player.skills[instance->player.dots[number]];
    const struct running_dot *dot = &state_dots(instance, state)[number];
    int64_t ticks = dot_ticks_by(dot, skill->tick, relaxation->horizon);
    int resource = relaxation->dot_resources[number];
    if (ticks == 0 || resource == NONE)
        return (double)ticks * wide_to_double(dot->worth);
    const double *sums = prices_row(relaxation, prices->resource_sums, resource);
    int64_t range = ticks <= DOT_CHOICES_MAX ? 1 : (ticks + DOT_CHOICES_MAX - 1) / DOT_CHOICES_MAX;
    double worth = wide_to_double(dot->worth);
    double all = sums[relaxation_step(relaxation, state->time)];
    double best = 0;
    for (int64_t kept = 0; kept < ticks; kept += range) {
        int64_t to = time_max(state->time, dot->next + kept * skill->tick - skill->cast);
        double price = all - sums[relaxation_step(relaxation, to)] +
                       prices->exact_resources[resource] * (double)(to - state->time);
        double value = (double)time_min(kept + range, ticks) * worth - price;
        best = value > best ? value : best;
    }
    return best;
}

double prices_assets(const struct relaxation *relaxation, const struct prices *prices,
                     const struct state *state) {
    const struct instance *instance = relaxation->instance;
    int step = relaxation_step(relaxation, state->time);
    double value = prices->auto_sums[step + (relaxation->stride == 1)];
    for (int number = 0; number < relaxation->resource_count; number++) {
        const struct unary_resource *resource = &relaxation->resources[number];
        int64_t from = resource->timer == NONE
                           ? state->time
                           : time_max(state->time, state->player.timers[resource->timer]);
        int64_t end = resource->buff == NONE
                          ? NEVER
                          : state->player.timers[instance->player.first_buff + resource->buff];
        if (from <= end)
            value += resource->width *
                     price_between(relaxation, prices, number, from, end + resource->overhang);
    }
    for (int number = 0; number < relaxation->reservoir_count; number++)
        value += reservoir_level(relaxation, &relaxation->reservoirs[number], state) *
                     prices_row(relaxation, prices->reservoirs, number)[step] +
                 prices_row(relaxation, prices->reservoir_sums, number)[step];
    for (int number = 0; number < relaxation->cardinality_count; number++)
        if (prices->cardinalities[number] > 0)
            value += prices->cardinalities[number] *
                     cardinality_left(relaxation, &relaxation->cardinalities[number], state);
    for (int number = 0; number < instance->player.dot_count; number++)
        value += value_of_dot(relaxation, prices, state, number);
    return value;
}

#include "solve/bounds/price_tuning.h"

#include <math.h>

/* These constants were found by trial. They decide how soon the bound falls, never whether it is
 * true. */

/* The change of a row's scale: at first, and its factors while the sign stays and when it turns. */
#define RESCALE_FIRST 0.1
#define RESCALE_GROWTH 1.3
#define RESCALE_SHRINK 0.4
#define RESCALE_MIN 1e-4 /* so that it can grow again */
#define RESCALE_MAX 0.25

/* A window is sold whole, so its prices move as if each interval were this part of it. */
#define WINDOW_SHARE 0.25

/* The paces of reservoirs, against that of a resource. Charges are few, and so swing easily. */
#define CHARGES_PACE 0.7
#define RESERVOIR_PACE 3
#define CHARGES_SHARE 0.3 /* of all casts, as a guess at those that draw on one skill's charges */

/* A step that raises the bound by this factor was too long. Steps then shrink, and grow back. */
#define OVERSHOOT 1.01
#define CAUTION_SHRINK 0.6
#define CAUTION_GROWTH 1.1

/* What is left at the last iteration of the smoothing, and of the greatest change of scale. */
#define LAST_SMOOTHING 0.01
#define LAST_RESCALE 0.05

/* The smoothing starts at a share of a typical hit: this one for prices that were never tuned. */
#define FIRST_SMOOTHING 0.5

/* A longer tuning has time for finer smoothing, and to recover from more momentum. */
struct tuning_style {
    int iterations; /* from so many on */
    double smoothing, momentum;
};

static struct tuning_style style_for(int iterations) {
    static const struct tuning_style styles[] = {{100, 0.1, 0.9}, {20, 0.2, 0.8}, {0, 0.2, 0.5}};
    const struct tuning_style *style = styles;
    while (iterations < style->iterations)
        style++;
    return *style;
}

struct price_tuner {
    const struct relaxation *relaxation;
    struct prices *prices; /* where the gradient is taken: ahead of `settled`, by the momentum */
    struct prices demand;
    double *settled;
    const struct state *start;
    double *row, *tube; /* room for one reservoir */
    double pace;        /* how far a step may move the price of a cast */
    double momentum, widest_rescale;
    double *scale_changes; /* per resource, reservoir and cardinality constraint: the last change of
                              scale */
};

static inline double clamped(double value, double most) {
    return value > most ? most : value < -most ? -most : value;
}

static inline void move_to(const struct price_tuner *tuner, double *price, double target) {
    double *settled = &tuner->settled[price - tuner->prices->all];
    if (!(target > 0))
        target = 0;
    double ahead = target + tuner->momentum * (target - *settled);
    *settled = target;
    *price = ahead > 0 ? ahead : 0;
}

/* Steps at single times are slow to move a row's overall level, so that also moves by the sign of
 * its own slope, in strides that grow until the sign turns (Rprop). */
static void rescale(const struct price_tuner *tuner, int number, double slope, double *prices,
                    int count) {
    double *last = &tuner->scale_changes[number];
    double size = RESCALE_FIRST;
    if (*last != 0)
        size = fabs(*last) * ((*last > 0) == (slope < 0) ? RESCALE_GROWTH : RESCALE_SHRINK);
    double *settled = &tuner->settled[prices - tuner->prices->all];
    *last = (slope < 0 ? 1 : -1) * fmin(fmax(size, RESCALE_MIN), tuner->widest_rescale);
    for (int i = 0; i < count; i++) {
        prices[i] *= 1 + *last;
        settled[i] *= 1 + *last;
    }
}

static void step_resource(const struct price_tuner *tuner, int number) {
    const struct relaxation *relaxation = tuner->relaxation;
    const struct instance *instance = relaxation->instance;
    const struct unary_resource *resource = &relaxation->resources[number];
    double *prices = prices_row(relaxation, tuner->prices->resources, number);
    const double *changes = prices_row(relaxation, tuner->demand.resources, number);
    double length = resource->typical;
    if (resource->buff != NONE)
        length = fmax(length,
                      (double)time_min(
                          instance->player.skills[instance->player.buffs[resource->buff]].duration,
                          relaxation->horizon) *
                          WINDOW_SHARE) *
                 resource->width;
    double pace = tuner->pace / fmax(1, length / (double)relaxation->stride);
    double supply = resource->buff == NONE;
    double excess = -supply;
    double slope = 0;
    for (int step = 0; step < relaxation->steps; step++) {
        excess += changes[step];
        slope -= excess * prices[step];
        move_to(tuner, &prices[step], prices[step] + pace * clamped(excess, 2));
    }
    rescale(tuner, number, slope, prices, relaxation->steps);
    if (relaxation->stride == 1)
        return;
    double *exact = &tuner->prices->exact_resources[number];
    excess = tuner->demand.exact_resources[number] / (double)(relaxation->horizon + 1) - supply;
    move_to(tuner, exact, *exact + tuner->pace / length * clamped(excess, 2));
}

/* The slopes of the shortest path from 0 to the end of `floor` that stays between `floor` and
 * `height` above it: the taut string, which is the proximal step of total variation. */
static void pull_taut(const double *floor, int count, double height, double *slopes) {
    double level = 0;
    for (int from = 0; from < count;) {
        double least = -INFINITY;
        double most = INFINITY;
        int least_at = from;
        int most_at = from;
        bool bends_up = false;
        for (int at = from; at < count; at++) {
            double run = 1.0 / (at - from + 1);
            double low = (floor[at] - level) * run;
            double high = at == count - 1 ? low : low + height * run;
            bends_up = low > most;
            if (bends_up || high < least)
                break;
            if (low >= least) {
                least = low;
                least_at = at;
            }
            if (high <= most) {
                most = high;
                most_at = at;
            }
        }
        int to = bends_up ? most_at : least_at;
        level = floor[to] + (bends_up ? height : 0);
        while (from <= to)
            slopes[from++] = bends_up ? most : least;
    }
}

/* A reservoir has one price for about half a cast. */
static void step_reservoir(const struct price_tuner *tuner, int number) {
    const struct relaxation *relaxation = tuner->relaxation;
    const struct reservoir *reservoir = &relaxation->reservoirs[number];
    double *prices = prices_row(relaxation, tuner->prices->reservoirs, number);
    const double *demand = prices_row(relaxation, tuner->demand.reservoirs, number);
    double casts = (double)relaxation->stride / relaxation->typical_time;
    int run = (int)fmin(fmax(1, 0.5 / casts), relaxation->steps);
    double pace = tuner->pace *
                  (reservoir->sort == RESERVOIR_CHARGES ? CHARGES_PACE : RESERVOIR_PACE) /
                  (reservoir->typical * reservoir->typical * fmax(1, casts));
    double total = -pace * reservoir_level(relaxation, reservoir, tuner->start);
    double slope = reservoir_level(relaxation, reservoir, tuner->start) * prices[0];
    for (int step = 0; step < relaxation->steps; step++)
        slope += prices[step] * ((step > 0 ? reservoir->inflow[step] : 0) - demand[step]) +
                 (prices[step + 1] > prices[step]
                      ? reservoir->capacity * (prices[step + 1] - prices[step])
                      : 0);
    int count = 0;
    for (int from = 0; from < relaxation->steps; from += run) {
        total += prices[from];
        for (int step = from; step < from + run && step < relaxation->steps; step++)
            total += pace * (demand[step] - (step > 0 ? reservoir->inflow[step] : 0));
        tuner->tube[count++] = total;
    }
    pull_taut(tuner->tube, count, pace * reservoir->capacity, tuner->row);
    for (int from = 0, part = 0; from < relaxation->steps; from += run, part++)
        for (int step = from; step < from + run && step < relaxation->steps; step++)
            move_to(tuner, &prices[step], tuner->row[part]);
    rescale(tuner, relaxation->resource_count + number, slope, prices, relaxation->steps);
}

/* What all casts pay for a charge is better paid to their cardinality constraint, which counts only
 * whole ones. */
static void shift_to_cardinality(const struct price_tuner *tuner, double *prices,
                                 int64_t last_start, double *cardinality) {
    double *settled = &tuner->settled[prices - tuner->prices->all];
    double least = prices[0];
    for (int step = 0; step <= last_start; step++)
        least = fmin(least, fmin(prices[step], settled[step]));
    for (int step = 0; step < tuner->relaxation->steps; step++) {
        prices[step] = fmax(prices[step] - least, 0);
        settled[step] = fmax(settled[step] - least, 0);
    }
    *cardinality += least;
    tuner->settled[cardinality - tuner->prices->all] += least;
}

/* A cardinality constraint on charges competes with the price of their reservoir, so it answers
 * demand as that does. */
static void step_cardinality(const struct price_tuner *tuner, int number) {
    const struct relaxation *relaxation = tuner->relaxation;
    const struct cardinality *cardinality = &relaxation->cardinalities[number];
    const struct instance_skill *skill = &relaxation->instance->player.skills[cardinality->skill];
    double left = cardinality_left(relaxation, cardinality, tuner->start);
    double excess = tuner->demand.cardinalities[number] - left;
    double *price = &tuner->prices->cardinalities[number];
    bool has_reservoir = cardinality->sort == COUNT_TIMER && skill->charges > 1;
    double casts =
        has_reservoir ? CHARGES_SHARE * (double)relaxation->horizon / relaxation->typical_time : 1;
    if (cardinality->sort == COUNT_BOOSTS)
        casts = 1 + (double)relaxation->horizon / (double)skill->cooldown;
    move_to(tuner, price, *price + tuner->pace * clamped(excess / fmax(fmax(1, left), casts), 1));
    for (int i = 0; has_reservoir && i < relaxation->reservoir_count; i++)
        if (relaxation->reservoirs[i].sort == RESERVOIR_CHARGES &&
            relaxation->reservoirs[i].skill == cardinality->skill)
            shift_to_cardinality(tuner, prices_row(relaxation, tuner->prices->reservoirs, i),
                                 (relaxation->horizon - cardinality->shortest) / relaxation->stride,
                                 price);
}

static void step_all(const struct price_tuner *tuner) {
    const struct relaxation *relaxation = tuner->relaxation;
    for (int resource = 0; resource < relaxation->resource_count; resource++)
        step_resource(tuner, resource);
    for (int reservoir = 0; reservoir < relaxation->reservoir_count; reservoir++)
        step_reservoir(tuner, reservoir);
    for (int cardinality = 0; cardinality < relaxation->cardinality_count; cardinality++)
        step_cardinality(tuner, cardinality);
}

void prices_tune(struct lagrangian *bound, struct work *work, int iterations) {
    const struct relaxation *relaxation = &bound->relaxation;
    struct arena *scratch = work->scratch;
    struct arena_mark mark = arena_mark(scratch);
    struct prices *prices = &bound->prices;
    size_t bytes = (size_t)prices->count * sizeof *prices->all;
    const double *before = ARENA_COPY(scratch, double, prices->all, prices->count);
    double *flows = ARENA_NEW(scratch, double, relaxation->chain_count *(relaxation->steps + 1));
    struct price_tuner tuner = {relaxation,
                                prices,
                                prices_new(scratch, relaxation),
                                ARENA_COPY(scratch, double, prices->all, prices->count),
                                state_new(scratch, relaxation->instance),
                                ARENA_NEW(scratch, double, relaxation->steps),
                                ARENA_NEW(scratch, double, relaxation->steps),
                                .scale_changes = ARENA_ZERO(scratch, double,
                                                            relaxation->resource_count +
                                                                relaxation->reservoir_count +
                                                                relaxation->cardinality_count)};
    struct tuning_style style = style_for(iterations);
    double widest =
        relaxation->typical_damage * (bound->rounds == 0 ? FIRST_SMOOTHING : style.smoothing);
    bound->rounds++;
    double caution = 1;
    double last = INFINITY;
    for (int i = 0; i < iterations && budget_spend(&work->budget, lagrangian_work(bound)); i++) {
        double left = 1 - (double)i / iterations;
        double width = widest * (left * left + LAST_SMOOTHING);
        memset(tuner.demand.all, 0, bytes);
        lagrangian_run_chains(
            bound, &(struct pricing_pass){relaxation, prices, width, .demand = &tuner.demand},
            flows);

        double value = lagrangian_at(bound, tuner.start);
        bool overshot = value > last * OVERSHOOT;
        if (overshot)
            caution *= CAUTION_SHRINK;
        else
            caution = fmin(1, caution * CAUTION_GROWTH);
        last = value;
        tuner.pace = width * caution / 2;
        tuner.momentum = overshot ? 0 : style.momentum;
        tuner.widest_rescale = RESCALE_MAX * caution * (left + LAST_RESCALE);
        step_all(&tuner);
    }
    double root = bound->root;
    memcpy(prices->all, tuner.settled, bytes);
    lagrangian_settle(bound, scratch);

    if (!(bound->root <= root)) {
        memcpy(prices->all, before, bytes);
        lagrangian_settle(bound, scratch);
    }
    arena_release(scratch, mark);
}

void prices_adopt(struct lagrangian *bound, const struct lagrangian *other) {
    const struct relaxation *own = &bound->relaxation;
    const struct relaxation *old = &other->relaxation;
    if (own->resource_count != old->resource_count ||
        own->reservoir_count != old->reservoir_count ||
        own->cardinality_count != old->cardinality_count || (own->stride > 1) != (old->stride > 1))
        return;
    int64_t half = time_min(own->horizon, old->horizon) / 2;
    for (int row = 0; row < own->resource_count + own->reservoir_count; row++) {
        double scale = row < own->resource_count ? (double)own->stride / (double)old->stride : 1;
        for (int step = 0; step < own->steps; step++) {
            int64_t time = step * own->stride;
            if (time >= half)
                time = time_max(half, time + old->horizon - own->horizon);
            prices_row(own, bound->prices.all, row)[step] =
                scale * prices_row(old, other->prices.all, row)[time / old->stride];
        }
    }
    memcpy(bound->prices.exact_resources, other->prices.exact_resources,
           (size_t)(own->resource_count + own->cardinality_count) * sizeof(double));
    bound->rounds = 1;
}

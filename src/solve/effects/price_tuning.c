#include "solve/effects/price_tuning.h"

#include <math.h>
#include <stdlib.h>
static double P(const char *n, double d) {
    const char *v = getenv(n);
    return v ? atof(v) : d;
}

struct tuner {
    const struct relaxation *relaxation;
    struct prices *prices; /* where the gradient is taken: ahead of `settled`, by the momentum */
    struct prices demand;
    double *settled;
    const struct effect_state *start;
    double *row, *tube; /* room for one stock */
    double pace;        /* how far a step may move the price of a cast */
    double momentum;
};

static inline double clamped(double value, double most) {
    return value > most ? most : value < -most ? -most : value;
}

static inline void move_to(const struct tuner *tuner, double *price, double target) {
    double *settled = &tuner->settled[price - tuner->prices->all];
    target = target > 0 ? target : 0;
    double ahead = target + tuner->momentum * (target - *settled);
    *settled = target;
    *price = ahead > 0 ? ahead : 0;
}

static void step_lane(const struct tuner *tuner, int number) {
    const struct relaxation *relaxation = tuner->relaxation;
    const struct effect_instance *instance = relaxation->instance;
    const struct lane *lane = &relaxation->lanes[number];
    double *prices = prices_row(relaxation, tuner->prices->lanes, number);
    const double *changes = prices_row(relaxation, tuner->demand.lanes, number);
    double length = lane->typical;
    if (lane->buff != NONE)
        length =
            fmax(length, (double)time_min(instance->skills[instance->buffs[lane->buff]].duration,
                                          relaxation->horizon) *
                             P("BD", 0.25)) *
            lane->width * P("BL", 1);
    double pace = tuner->pace / fmax(1, length / (double)relaxation->stride);
    double supply = lane->buff == NONE;
    double excess = -supply;
    for (int step = 0; step < relaxation->steps; step++) {
        excess += changes[step];
        move_to(tuner, &prices[step], prices[step] + pace * clamped(excess, 2));
    }
    if (relaxation->stride == 1)
        return;
    double *exact = &tuner->prices->exact_lanes[number];
    excess = tuner->demand.exact_lanes[number] / (double)(relaxation->horizon + 1) - supply;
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
            least_at = low >= least ? at : least_at;
            least = low >= least ? low : least;
            most_at = high <= most ? at : most_at;
            most = high <= most ? high : most;
        }
        int to = bends_up ? most_at : least_at;
        level = floor[to] + (bends_up ? height : 0);
        while (from <= to)
            slopes[from++] = bends_up ? most : least;
    }
}

/* A stock has one price for about half a cast. */
static void step_stock(const struct tuner *tuner, int number) {
    const struct relaxation *relaxation = tuner->relaxation;
    const struct stock *stock = &relaxation->stocks[number];
    double *prices = prices_row(relaxation, tuner->prices->stocks, number);
    const double *demand = prices_row(relaxation, tuner->demand.stocks, number);
    double casts = (double)relaxation->stride / relaxation->typical_time;
    int run = (int)fmin(fmax(1, P("RUN", 0.5) / casts), relaxation->steps);
    double pace = tuner->pace * P(stock->sort == STOCK_CHARGES ? "SC" : "SP", 1) /
                  (stock->typical * stock->typical * fmax(1, casts));
    double total = -pace * stock_level(relaxation, stock, tuner->start);
    int count = 0;
    for (int from = 0; from < relaxation->steps; from += run) {
        total += prices[from];
        for (int step = from; step < from + run && step < relaxation->steps; step++)
            total += pace * (demand[step] - (step > 0 ? stock->inflow[step] : 0));
        tuner->tube[count++] = total;
    }
    pull_taut(tuner->tube, count, pace * stock->capacity, tuner->row);
    for (int from = 0, part = 0; from < relaxation->steps; from += run, part++)
        for (int step = from; step < from + run && step < relaxation->steps; step++)
            move_to(tuner, &prices[step], tuner->row[part]);
}

static void step_all(const struct tuner *tuner) {
    const struct relaxation *relaxation = tuner->relaxation;
    for (int lane = 0; lane < relaxation->lane_count; lane++)
        step_lane(tuner, lane);
    for (int stock = 0; stock < relaxation->stock_count; stock++)
        step_stock(tuner, stock);
    for (int quota = 0; quota < relaxation->quota_count; quota++) {
        double left = quota_left(relaxation, &relaxation->quotas[quota], tuner->start);
        double excess = (tuner->demand.quotas[quota] - left) / fmax(1, left);
        double *price = &tuner->prices->quotas[quota];
        move_to(tuner, price, *price + tuner->pace * P("Q", 1) * clamped(excess, 2));
    }
}

void prices_tune(struct lagrangian *bound, struct work *work, int iterations) {
    const struct relaxation *relaxation = &bound->relaxation;
    struct arena *scratch = work->scratch;
    struct arena_mark mark = arena_mark(scratch);
    struct prices *prices = &bound->prices;
    size_t bytes = (size_t)prices->count * sizeof *prices->all;
    const double *before = ARENA_COPY(scratch, double, prices->all, prices->count);
    double *flow = ARENA_NEW(scratch, double, relaxation->steps + 1);
    struct tuner tuner = {relaxation,
                          prices,
                          prices_new(scratch, relaxation),
                          ARENA_COPY(scratch, double, prices->all, prices->count),
                          state_new(scratch, relaxation->instance),
                          ARENA_NEW(scratch, double, relaxation->steps),
                          ARENA_NEW(scratch, double, relaxation->steps),
                          .momentum = P("MOM", 0.85)};
    double widest =
        relaxation->typical_damage * (bound->rounds++ == 0 ? P("W0", 0.5) : P("W1", 0.15));
    for (int i = 0; i < iterations && budget_spend(&work->budget, lagrangian_work(bound)); i++) {
        double left = 1 - (double)i / iterations;
        double width = widest * (left * left + P("WE", 0.03));
        tuner.pace = width * P("PACE", 0.2);
        memset(tuner.demand.all, 0, bytes);
        lagrangian_run_chains(
            bound, &(struct pricing){relaxation, prices, width, .demand = &tuner.demand}, flow);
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

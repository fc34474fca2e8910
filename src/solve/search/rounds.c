#include "solve/search/rounds.h"

#include "solve/bounds/price_tuning.h"
#include "solve/common/portfolio.h"
#include "solve/search/beam_search.h"
#include "solve/search/priority.h"
#include "solve/search/reachability.h"

#include <math.h>
#include <string.h>

/* Rounds of growing effort: tune the prices, and search. Both kinds ask how much
 * can be dealt by a horizon: a rotation's time, or one step before the best kill so far. */

/* By the last round, the search is as wide as it gets. */
enum { ROUNDS_MAX = 12, PROBE_ITERATIONS = 30, WORK_PER_ITERATION = 1500000 };

struct round {
    int iterations;
    int width;
};

struct solver {
    struct instance instance;
    struct work *work;
    struct incumbent incumbent; /* in steps of the grid, or in damage */
    struct portfolio portfolio;
    struct schedule schedule; /* the incumbent's */
    int64_t *opens;           /* per skill: it cannot start before */
    bool out_of_memory;
};

/* The bounds for one horizon. They are the newest things in the scratch arena. */
struct horizon_bounds {
    struct arena_mark start;
    struct lagrangian lagrangian;
    int iterations;
};

/* A long fight starts with narrower searches, so that its prices keep up. */
static struct round round_at(const struct solver *solver, int number) {
    static const struct round rounds[] = {{12, 16}, {40, 128}, {40, 512}, {200, 2048}, {200, 8192}};
    int last = (int)(sizeof rounds / sizeof *rounds) - 1;
    struct round round = rounds[number < last ? number : last];
    round.width = (int)time_max(
        4, time_min(((int64_t)round.width << (number > last ? 2 * (number - last) : 0)) /
                        (solver->schedule.count / 256 + 1),
                    1 << 24));
    return round;
}

static bool has_round(struct solver *solver, int number) {
    return number < ROUNDS_MAX && portfolio_is_open(&solver->portfolio) && !solver->out_of_memory;
}

static wide in_grains(const struct solver *solver, double damage) {
    wide whole = damage < 1e37 ? (wide)fmax(damage, 0) : DECIMAL_TOTAL_MAX * 2;
    return whole / solver->instance.grain * solver->instance.grain;
}

/* Records that no plan, or none that beats the incumbent, deals more by the horizon. What a step
 * that was cut short has found is let go: prices and beams may do worse as they go on. */
static void note_bound(struct solver *solver, int64_t horizon, double damage) {
    wide most = in_grains(solver, damage);
    if (budget_over(&solver->work->budget))
        return;
    if (!solver->instance.kills)
        incumbent_tighten_rest(&solver->incumbent, most);
    else if (most < solver->instance.hp)
        incumbent_tighten_rest(&solver->incumbent, horizon + 1);
}

/* `like` gives the first prices; it may be NULL. */
static void bounds_open(struct solver *solver, struct horizon_bounds *bounds, int64_t horizon,
                        const struct lagrangian *like) {
    struct arena *scratch = solver->work->scratch;
    *bounds = (struct horizon_bounds){.start = arena_mark(scratch)};
    bounds->lagrangian = lagrangian_new(scratch, &solver->instance, horizon, solver->opens);
    budget_spend(&solver->work->budget, (solver->instance.hit_work * solver->instance.player.count)
                                            << (PRICED_BUFFS_MAX + 1));
    if (like)
        prices_adopt(&bounds->lagrangian, like);
}

static void bounds_close(struct solver *solver, const struct horizon_bounds *bounds) {
    arena_release(solver->work->scratch, bounds->start);
}

/* A large relaxation's prices get fewer iterations than they ask for, to leave work for the search.
 */
static void bounds_tune(struct solver *solver, struct horizon_bounds *bounds, int iterations) {
    struct lagrangian *lagrangian = &bounds->lagrangian;
    int64_t affordable = (int64_t)iterations * WORK_PER_ITERATION / lagrangian_work(lagrangian);
    bounds->iterations = iterations;
    bool tunes = method_is_on(solver->work, "effects/prices");
    prices_tune(lagrangian, solver->work, tunes ? (int)time_min(iterations, affordable + 10) : 0);
}

static void bounds_improve(struct solver *solver, struct horizon_bounds *bounds,
                           struct round round) {
    int64_t horizon = bounds->lagrangian.relaxation.horizon;
    if (bounds->iterations < round.iterations)
        bounds_tune(solver, bounds, round.iterations);
    note_bound(solver, horizon, bounds->lagrangian.root);
}

static void offer(struct solver *solver, struct schedule schedule, wide score) {
    if (incumbent_accept(&solver->incumbent, score))
        solver->schedule = schedule;
}

static void search(struct solver *solver, const struct horizon_bounds *bounds, int width) {
    struct incumbent *incumbent = &solver->incumbent;
    int64_t horizon = bounds->lagrangian.relaxation.horizon;
    struct beam beam = {&bounds->lagrangian, width,
                        .score = solver->instance.kills ? wide_min(incumbent->score, horizon + 1)
                                                        : incumbent->score};
    if ((solver->instance.kills && incumbent->bound > horizon) ||
        !portfolio_begin_turn(&solver->portfolio, "effects/beam-search", INT64_MAX))
        return;
    solver->out_of_memory = !beam_search(&beam, solver->work);
    bool fits = !beam.improved || schedule_steps(solver->work->scratch, &solver->instance,
                                                 beam.schedule) <= FIGHT_STEPS_MAX;
    if (beam.improved && fits)
        offer(solver, beam.schedule, beam.score);
    if (fits && (!solver->out_of_memory || beam.best_dropped_bound > 0))
        note_bound(solver, horizon, beam.best_dropped_bound);
    portfolio_end_turn(&solver->portfolio);
}

/* A time before which `damage` cannot have been dealt, by the secant method between `early`, which
 * is one, and the horizon of `like`. */
static int64_t time_needed(struct solver *solver, const struct lagrangian *like, wide damage,
                           int64_t early, int iterations) {
    enum { PROBES = 3, PROBES_MAX = 8 };
    int64_t late = like->relaxation.horizon + 1;
    int64_t guess = late - 1;
    double most = like->root;
    for (int probe = 0; early < late && probe < (early > 0 ? PROBES : PROBES_MAX); probe++) {
        double ratio =
            (double)damage / (most + 1) * (guess < early ? 0.999 : 1 - 0.004 * (1 << probe));
        guess = time_max(early, (int64_t)fmin((double)(guess + 1) * ratio, (double)(late - 1)));
        struct horizon_bounds bounds;
        bounds_open(solver, &bounds, guess, like);
        bounds_tune(solver, &bounds, iterations);
        most = bounds.lagrangian.root;
        bounds_close(solver, &bounds);
        if (budget_over(&solver->work->budget))
            break;
        bool too_soon = in_grains(solver, most) < damage;
        *(too_soon ? &early : &late) = guess + too_soon;
    }
    return early;
}

/* Finds how soon the HP can be low enough for each skill with `below`. Returns whether any is later
 * than was known. */
static bool bound_executes(struct solver *solver, const struct lagrangian *like) {
    bool later = false;
    for (int i = 0; i < solver->instance.player.count && portfolio_is_open(&solver->portfolio);
         i++) {
        wide damage = solver->instance.player.skills[i].opens_at;
        int64_t known = solver->opens[i];
        if (damage == 0)
            continue;
        solver->opens[i] = NEVER;
        solver->opens[i] = time_needed(solver, like, damage, known, PROBE_ITERATIONS);
        later |= solver->opens[i] > known;
    }
    return later;
}

static void solve_rotation(struct solver *solver) {
    struct horizon_bounds bounds;
    bounds_open(solver, &bounds, solver->instance.limit, NULL);

    for (int number = 0; has_round(solver, number); number++) {
        bounds_improve(solver, &bounds, round_at(solver, number));
        search(solver, &bounds, round_at(solver, number).width);
    }
}

static void try_horizon(struct solver *solver, int64_t horizon, const struct lagrangian *like,
                        struct round round) {
    struct horizon_bounds bounds;
    bounds_open(solver, &bounds, horizon, like);
    bounds_improve(solver, &bounds, round);
    search(solver, &bounds, round.width);
    bounds_close(solver, &bounds);
}

/* Until some play kills, horizons double and take turns with the proof that none does. */
static void find_first_kill(struct solver *solver, struct result *result) {
    struct incumbent *incumbent = &solver->incumbent;
    int64_t limit = solver->instance.limit;
    for (int number = 0;
         !incumbent->has_plan && portfolio_is_open(&solver->portfolio) && has_round(solver, number);
         number++) {
        struct round round = round_at(solver, number);
        if (portfolio_begin_turn(&solver->portfolio, "effects/reachability",
                                 (int64_t)round.width * 50000)) {
            if (reachability_refute(&solver->instance, solver->work, result))
                incumbent_tighten(incumbent, NO_LIMIT);
            portfolio_end_turn(&solver->portfolio);
        }
        round.iterations = (int)time_min(round.iterations, 60);
        int64_t horizon = (int64_t)wide_min(incumbent->bound, limit);
        for (int misses = 0; misses < 3 && !incumbent->has_plan &&
                             portfolio_is_open(&solver->portfolio) && incumbent->bound <= limit;) {
            horizon = time_min(2 * horizon + (int64_t)(8 * DECIMAL_ONE / solver->instance.grid) + 1,
                               limit);
            try_horizon(solver, horizon, NULL, round);
            misses += incumbent->bound <= horizon;
        }
        if (incumbent->bound > limit && incumbent->bound != NO_LIMIT && number >= 3)
            return;
    }
}

/* A proof is easier at a sooner horizon, so some of the work goes to raising the bound. */
static void raise_bound(struct solver *solver, const struct lagrangian *like, int number) {
    struct incumbent *incumbent = &solver->incumbent;
    if (!portfolio_is_open(&solver->portfolio) || number == 0 || number == 2 ||
        incumbent_is_within(incumbent, 50))
        return;
    if (number < 4)
        incumbent_tighten_rest(incumbent, time_needed(solver, like, solver->instance.hp,
                                                      (int64_t)incumbent->bound,
                                                      PROBE_ITERATIONS * (1 + number / 2)));
    for (int tries = 0; number >= 3 && tries < 2 && !incumbent_is_within(incumbent, 30) &&
                        portfolio_is_open(&solver->portfolio);
         tries++)
        try_horizon(solver, (int64_t)(incumbent->bound + (incumbent->score - incumbent->bound) / 4),
                    like, (struct round){2 * PROBE_ITERATIONS, round_at(solver, number).width / 2});
}

static void solve_kill(struct solver *solver) {
    struct horizon_bounds bounds;
    bounds_open(solver, &bounds, (int64_t)solver->incumbent.score - 1, NULL);
    for (int number = 0; has_round(solver, number); number++) {
        int64_t horizon = (int64_t)solver->incumbent.score - 1;
        struct lagrangian last = bounds.lagrangian;
        if (((number == 2 || number == 4) && bound_executes(solver, &last)) ||
            last.relaxation.horizon != horizon) {
            bounds_open(solver, &bounds, horizon, &last);
        }
        bounds_improve(solver, &bounds, round_at(solver, number));
        search(solver, &bounds, round_at(solver, number).width);
        raise_bound(solver, &bounds.lagrangian, number);
    }
}

/* The bound that every open row gets, whatever the effort: so it has a budget of its own, and
 * builds on nothing that the search has found. A kill is bounded below `horizon`. */
static void fall_back(struct solver *solver, int64_t horizon) {
    struct budget *budget = &solver->work->budget;
    struct budget row = *budget;
    struct horizon_bounds bounds;
    budget_start(budget, BUDGET_FALLBACK, 0);
    memset(solver->opens, 0, (size_t)solver->instance.player.count * sizeof *solver->opens);
    bounds_open(solver, &bounds, horizon, NULL);
    bounds_tune(solver, &bounds, round_at(solver, 0).iterations);
    incumbent_tighten_rest(&solver->incumbent,
                           solver->instance.kills
                               ? time_needed(solver, &bounds.lagrangian, solver->instance.hp, 0,
                                             round_at(solver, 0).iterations)
                               : in_grains(solver, bounds.lagrangian.root));
    bounds_close(solver, &bounds);
    *budget = row;
}

void rounds_solve(const struct scenario *scenario, struct work *work, struct result *result) {
    struct solver solver = {.instance = instance_new(work->scratch, scenario), .work = work};
    const struct instance *instance = &solver.instance;
    struct incumbent *incumbent = &solver.incumbent;
    *incumbent = incumbent_new(!instance->kills);
    solver.portfolio = portfolio_new(work, incumbent, 1, 2);
    solver.opens = ARENA_ZERO(work->scratch, int64_t, instance->player.count);
    struct priority_play play = priority_play(instance, work);
    if (play.end == PRIORITY_TOO_LONG || play.best_score > DECIMAL_TOTAL_MAX) {
        result->obstacle = play.end == PRIORITY_TOO_LONG ? OBSTACLE_TOO_LONG : OBSTACLE_TOO_LARGE;
        return;
    }
    bool has_first_plan = play.end == PRIORITY_DONE || !instance->kills;
    if (has_first_plan)
        offer(&solver, play.best, play.best_score);
    if (!instance->kills)
        solve_rotation(&solver);
    else
        find_first_kill(&solver, result);
    if (instance->kills && incumbent->has_plan && incumbent_is_open(incumbent))
        solve_kill(&solver);
    if (has_first_plan && incumbent_is_open(incumbent))
        fall_back(&solver, instance->kills ? (int64_t)play.score - 1 : instance->limit);
    if (result->obstacle == OBSTACLE_NONE && !incumbent->has_plan &&
        incumbent->bound > instance->limit)
        result->obstacle = OBSTACLE_TOO_LONG;
    if (incumbent->has_plan)
        incumbent->plan =
            schedule_plan(work->keep, work->scratch, instance, solver.schedule, incumbent->score);
    incumbent_report(incumbent, instance->kills ? instance->grid : 1, result);
}

bool priority_score(const struct scenario *scenario, struct work *work, decimal *answer) {
    struct arena_mark mark = arena_mark(work->scratch);
    struct instance instance = instance_new(work->scratch, scenario);
    struct priority_play play = priority_play(&instance, work);
    *answer = instance.kills ? wide_mul(play.score, instance.grid) : play.score;
    arena_release(work->scratch, mark);
    return play.end == PRIORITY_DONE && *answer <= DECIMAL_TOTAL_MAX;
}

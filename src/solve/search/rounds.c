/* Rounds of growing effort: tune the prices, and search. Both kinds ask how much can be dealt by
 * a horizon: a rotation's time, or one step before the best kill so far.
 *
 * For a kill, a sooner horizon is easier to refute, so some work goes to raising the bound:
 * - The secant method finds a horizon that the prices alone refute. It also bounds the time at
 *   which a skill with `below` can first start.
 * - While the gap is large, a wide search tries a somewhat later horizon than that. It only
 *   bounds: see struct schedule_beam. */
#include "solve/search/rounds.h"

#include "solve/bounds/price_tuning.h"
#include "solve/common/portfolio.h"
#include "solve/search/beam_search.h"
#include "solve/search/general_search.h"
#include "solve/search/priority.h"
#include "solve/search/reachability.h"

#include <math.h>
#include <string.h>

struct round {
    int iterations; /* of tuning, if the prices have not had as many yet */
    int width;
    /* The rest is for a kill. */
    bool only_bounds;      /* see struct schedule_beam */
    int sooner_width;      /* of searches at sooner horizons, to raise the bound; 0 for none */
    bool bounds_executes;  /* first finds how soon each skill with `below` can start */
    int secant_iterations; /* of each tuning at a sooner horizon, to raise the bound; 0 for none */
};

/* The last round of a table repeats, four times as wide each time. */
enum { TABLED_ROUNDS = 6 };

/* A rotation's plan is mostly found early, and a proof costs hardly more for being wider than it
 * needs. So the widths grow fast. */
static const struct round rotation_rounds[TABLED_ROUNDS] = {
    {.iterations = 30, .width = 16},     {.iterations = 30, .width = 512},
    {.iterations = 60, .width = 1024},   {.iterations = 200, .width = 4096},
    {.iterations = 200, .width = 32768}, {.iterations = 200, .width = 131072},
};

/* The first round settles most rows, and so does nothing else. */
static const struct round kill_rounds[TABLED_ROUNDS] = {
    {.iterations = 12, .width = 16},
    {.iterations = 40, .width = 128, .secant_iterations = 30},
    {.iterations = 40, .width = 512, .bounds_executes = true},
    {.iterations = 200, .width = 2048, .secant_iterations = 60},
    {.iterations = 200, .width = 8192, .bounds_executes = true, .sooner_width = 32768},
    {.iterations = 200, .width = 32768, .sooner_width = 65536},
};

enum {
    ROUNDS_MAX = 12, /* by then, the search is as wide as it gets */
    WIDTH_MIN = 4,
    WIDTH_MAX = 1 << 24,
    CASTS_PER_NARROWING = 256, /* a plan of more casts divides the widths */
    /* An iteration that costs more than this counts as several, but for the first few. */
    WORK_PER_ITERATION = 1500000,
    FREE_ITERATIONS = 10,
    EXECUTE_ITERATIONS = 30, /* these two start from prices that are nearly right */
    SOONER_ITERATIONS = 60,
    /* Within one part in so many, a sooner horizon is hardly easier than the incumbent's. */
    SECANT_GAP_PARTS = 50,
    SOONER_GAP_PARTS = 30,
    SOONER_TRIES = 2,
    SOONER_STEP_PARTS = 4, /* each try aims at this part of the gap */
};

/* Until some play kills. */
enum {
    FIRST_KILL_ITERATIONS = 60,      /* prices serve only one horizon, so they get little work */
    FIRST_KILL_SECONDS = 8,          /* added to each doubling, so that a horizon of 0 grows */
    FIRST_KILL_MISSES = 3,           /* horizons that a round may leave open before it widens */
    REFUTING_ROUNDS = 4,             /* to prove that nothing kills, once nothing does in time */
    REFUTING_WORK_PER_WIDTH = 50000, /* about what the searches of the round cost */
};

/* The secant method aims a little early, since only a horizon that is too soon raises the bound.
 * After a miss, the shortfall doubles with each probe. */
#define SECANT_AIM_AFTER_HIT 0.999
#define SECANT_SHORTFALL 0.004

/* Above any total, and within a `wide`. */
#define DAMAGE_MAX 1e37

struct solver {
    struct instance instance;
    struct work *work;
    struct incumbent incumbent; /* in steps of the grid, or in damage */
    struct portfolio portfolio;
    struct schedule schedule; /* the incumbent's */
    int64_t *opens;           /* per skill: it cannot start before */
    struct buff_starts buff_starts;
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
    const struct round *rounds = solver->instance.kills ? kill_rounds : rotation_rounds;
    int last = TABLED_ROUNDS - 1;
    struct round round = rounds[number < last ? number : last];
    int64_t doublings = 2 * time_max(0, number - last);
    int64_t width = (int64_t)round.width << doublings;
    width /= solver->schedule.count / CASTS_PER_NARROWING + 1;
    round.sooner_width = (int)time_min((int64_t)round.sooner_width << doublings, WIDTH_MAX);
    round.width = (int)time_max(WIDTH_MIN, time_min(width, WIDTH_MAX));
    return round;
}

static bool has_round(struct solver *solver, int number) {
    return number < ROUNDS_MAX && portfolio_is_open(&solver->portfolio) && !solver->out_of_memory;
}

static bool has_gap_over(const struct solver *solver, int parts) {
    return portfolio_is_open(&solver->portfolio) && !incumbent_is_within(&solver->incumbent, parts);
}

static wide in_grains(const struct solver *solver, double damage) {
    wide whole = damage < DAMAGE_MAX ? (wide)fmax(damage, 0) : DECIMAL_TOTAL_MAX * 2;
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
    bounds->lagrangian = lagrangian_new(scratch, &solver->instance, horizon, solver->opens,
                                        method_is_on(solver->work, "effects/boost-counts"));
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
    prices_tune(lagrangian, solver->work,
                tunes ? (int)time_min(iterations, affordable + FREE_ITERATIONS) : 0);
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

static struct schedule_beam search_once(struct solver *solver, const struct horizon_bounds *bounds,
                                        struct round round) {
    struct incumbent *incumbent = &solver->incumbent;
    int64_t horizon = bounds->lagrangian.relaxation.horizon;
    struct schedule_beam beam = {
        &bounds->lagrangian, &solver->buff_starts, round.width, round.only_bounds,
        .score =
            solver->instance.kills ? wide_min(incumbent->score, horizon + 1) : incumbent->score};
    if ((solver->instance.kills && incumbent->bound > horizon) ||
        !portfolio_begin_turn(&solver->portfolio, "effects/beam-search", INT64_MAX))
        return beam;
    solver->out_of_memory = !beam_search(&beam, solver->work);
    bool fits = !beam.improved || schedule_steps(solver->work->scratch, &solver->instance,
                                                 beam.schedule) <= FIGHT_STEPS_MAX;
    if (beam.improved && fits)
        offer(solver, beam.schedule, beam.score);
    if (fits)
        note_bound(solver, horizon, beam.best_dropped_bound);
    portfolio_end_turn(&solver->portfolio);
    return beam;
}

/* Returns the best bound of what it passed over. */
static double search(struct solver *solver, const struct horizon_bounds *bounds,
                     struct round round) {
    struct schedule_beam beam = search_once(solver, bounds, round);
    while (beam.should_repeat)
        beam = search_once(solver, bounds, round);
    return beam.best_dropped_bound;
}

/* A time before which `damage` cannot have been dealt, by the secant method between `early`, which
 * is one, and the horizon of `like`. */
static int64_t time_needed(struct solver *solver, const struct lagrangian *like, wide damage,
                           int64_t early, int iterations) {
    enum { PROBES = 3, PROBES_MAX = 8 }; /* more only while there is no bound at all */
    int64_t late = like->relaxation.horizon + 1;
    int64_t guess = late - 1;
    double most = like->root;
    for (int probe = 0; early < late && probe < (early > 0 ? PROBES : PROBES_MAX); probe++) {
        double ratio = (double)damage / (most + 1) *
                       (guess < early ? SECANT_AIM_AFTER_HIT : 1 - SECANT_SHORTFALL * (1 << probe));
        guess = time_max(early, (int64_t)fmin((double)(guess + 1) * ratio, (double)(late - 1)));
        struct horizon_bounds bounds;
        bounds_open(solver, &bounds, guess, like);
        bounds_tune(solver, &bounds, iterations);
        most = bounds.lagrangian.root;
        bounds_close(solver, &bounds);
        if (budget_over(&solver->work->budget))
            break;
        if (in_grains(solver, most) < damage)
            early = guess + 1;
        else
            late = guess;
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
        /* The damage that opens a skill is dealt without it. */
        solver->opens[i] = NEVER;
        solver->opens[i] = time_needed(solver, like, damage, known, EXECUTE_ITERATIONS);
        later |= solver->opens[i] > known;
    }
    return later;
}

static void solve_rotation(struct solver *solver) {
    struct horizon_bounds bounds;
    bounds_open(solver, &bounds, solver->instance.limit, NULL);
    for (int number = 0; has_round(solver, number); number++) {
        struct round round = round_at(solver, number);
        bounds_improve(solver, &bounds, round);
        search(solver, &bounds, round);
    }
}

static double try_horizon(struct solver *solver, int64_t horizon, const struct lagrangian *like,
                          struct round round) {
    struct horizon_bounds bounds;
    bounds_open(solver, &bounds, horizon, like);
    bounds_improve(solver, &bounds, round);
    double most = search(solver, &bounds, round);
    bounds_close(solver, &bounds);
    return most;
}

/* Until some play kills, horizons double and take turns with the proof that none does. */
static void find_first_kill(struct solver *solver, struct result *result) {
    struct incumbent *incumbent = &solver->incumbent;
    int64_t limit = solver->instance.limit;
    for (int number = 0; !incumbent->has_plan && has_round(solver, number); number++) {
        struct round round = round_at(solver, number);
        if (portfolio_begin_turn(&solver->portfolio, "effects/reachability",
                                 (int64_t)round.width * REFUTING_WORK_PER_WIDTH)) {
            if (reachability_refute(&solver->instance, solver->work, result))
                incumbent_tighten(incumbent, NO_LIMIT);
            portfolio_end_turn(&solver->portfolio);
        }
        round.iterations = (int)time_min(round.iterations, FIRST_KILL_ITERATIONS);
        int64_t horizon = (int64_t)wide_min(incumbent->bound, limit);
        for (int misses = 0; misses < FIRST_KILL_MISSES && !incumbent->has_plan &&
                             portfolio_is_open(&solver->portfolio) && incumbent->bound <= limit;) {
            horizon = time_min(
                2 * horizon + (int64_t)(FIRST_KILL_SECONDS * DECIMAL_ONE / solver->instance.grid) +
                    1,
                limit);
            try_horizon(solver, horizon, NULL, round);
            misses += incumbent->bound <= horizon;
        }
        if (incumbent->bound > limit && incumbent->bound != NO_LIMIT &&
            number + 1 >= REFUTING_ROUNDS)
            return;
    }
}

/* A proof is easier at a sooner horizon. One that fails shows by how much it aimed too late. */
static void refute_sooner(struct solver *solver, const struct lagrangian *like, int width) {
    const struct incumbent *incumbent = &solver->incumbent;
    struct round round = {SOONER_ITERATIONS, width, .only_bounds = true};
    double hp = (double)solver->instance.hp;
    int64_t step = (int64_t)(incumbent->score - incumbent->bound) / SOONER_STEP_PARTS;
    for (int tries = 0; tries < SOONER_TRIES && has_gap_over(solver, SOONER_GAP_PARTS); tries++) {
        int64_t horizon = (int64_t)wide_min(incumbent->bound + step, incumbent->score - 1);
        double most = try_horizon(solver, horizon, like, round);
        if (incumbent->bound > horizon)
            continue;
        step -= (int64_t)ceil((double)(horizon + 1) * fmin(1, fmax(0, most / hp - 1))) + step / 8;
        if (step < 0)
            return;
    }
}

static void solve_kill(struct solver *solver) {
    struct horizon_bounds bounds;
    bounds_open(solver, &bounds, (int64_t)solver->incumbent.score - 1, NULL);
    for (int number = 0; has_round(solver, number); number++) {
        int64_t horizon = (int64_t)solver->incumbent.score - 1;
        struct lagrangian last = bounds.lagrangian;
        struct round round = round_at(solver, number);
        if ((round.bounds_executes && bound_executes(solver, &last)) ||
            last.relaxation.horizon != horizon)
            bounds_open(solver, &bounds, horizon, &last);
        bounds_improve(solver, &bounds, round);
        if (round.sooner_width > 0 && method_is_on(solver->work, "effects/sooner-horizons"))
            refute_sooner(solver, &bounds.lagrangian, round.sooner_width);
        search(solver, &bounds, round);
        if (round.secant_iterations > 0 && has_gap_over(solver, SECANT_GAP_PARTS))
            incumbent_tighten_rest(&solver->incumbent,
                                   time_needed(solver, &bounds.lagrangian, solver->instance.hp,
                                               (int64_t)solver->incumbent.bound,
                                               round.secant_iterations));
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

static void solve_by_bounds(struct solver *solver, const struct priority_play *play,
                            struct result *result) {
    const struct instance *instance = &solver->instance;
    struct incumbent *incumbent = &solver->incumbent;
    bool has_first_plan = incumbent->has_plan;
    if (!instance->kills)
        solve_rotation(solver);
    else
        find_first_kill(solver, result);
    if (instance->kills && incumbent->has_plan && incumbent_needs_work(incumbent))
        solve_kill(solver);
    if (has_first_plan && incumbent_needs_work(incumbent))
        fall_back(solver, instance->kills ? (int64_t)play->score - 1 : instance->limit);
}

void rounds_solve_instance(const struct instance *given, decimal gap, struct work *work,
                           struct result *result) {
    struct solver solver = {.instance = *given, .work = work};
    const struct instance *instance = &solver.instance;
    struct incumbent *incumbent = &solver.incumbent;
    *incumbent = incumbent_new(!instance->kills);
    incumbent->gap = gap;
    solver.portfolio = portfolio_new(work, incumbent, 1, 2);
    solver.buff_starts.instance = instance;
    solver.opens = ARENA_ZERO(work->scratch, int64_t, instance->player.count);
    struct priority_play play = priority_play(instance, work);
    if (play.end == PRIORITY_TOO_LONG || play.best_score > DECIMAL_TOTAL_MAX) {
        result->obstacle = play.end == PRIORITY_TOO_LONG ? OBSTACLE_TOO_LONG : OBSTACLE_TOO_LARGE;
        return;
    }
    if (play.end == PRIORITY_DONE || !instance->kills)
        offer(&solver, play.best, play.best_score);
    if (instance->has_known_rules)
        solve_by_bounds(&solver, &play, result);
    else
        general_search(instance, work, incumbent, &solver.schedule);
    if (result->obstacle == OBSTACLE_NONE && !incumbent->has_plan &&
        incumbent->bound > instance->limit)
        result->obstacle = OBSTACLE_TOO_LONG;
    if (incumbent->has_plan)
        incumbent->plan =
            schedule_plan(work->keep, work->scratch, instance, solver.schedule, incumbent->score);
    incumbent_report(incumbent, instance->kills ? instance->grid : 1, result);
}

void rounds_solve(const struct scenario *scenario, decimal gap, struct work *work,
                  struct result *result) {
    struct instance instance = instance_new(work->scratch, scenario);
    if (instance.fits)
        rounds_solve_instance(&instance, gap, work, result);
    else
        result->obstacle = OBSTACLE_TOO_LONG;
}

bool priority_score(const struct scenario *scenario, struct work *work, decimal *answer) {
    struct arena_mark mark = arena_mark(work->scratch);
    struct instance instance = instance_new(work->scratch, scenario);
    struct priority_play play = priority_play(&instance, work);
    *answer = instance.kills ? wide_mul(play.score, instance.grid) : play.score;
    arena_release(work->scratch, mark);
    return play.end == PRIORITY_DONE && *answer <= DECIMAL_TOTAL_MAX;
}

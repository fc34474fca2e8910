#include "solve/effects/effects.h"

#include "solve/common/portfolio.h"
#include "solve/effects/beam_search.h"
#include "solve/effects/price_tuning.h"
#include "solve/effects/priority_list.h"
#include "solve/effects/reachability.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
static double P(const char *n, double d) {
    const char *v = getenv(n);
    return v ? atof(v) : d;
}

/* Rounds of growing effort: tune the prices, build a joint table, search. Both kinds ask how much
 * can be dealt by a horizon: a rotation's time, or one step before the best kill so far. */

struct round {
    int iterations;
    int64_t cells;
    int width;
};

struct solver {
    struct effect_instance instance;
    struct work *work;
    struct incumbent incumbent; /* in steps of the grid, or in damage */
    struct portfolio portfolio;
    struct schedule schedule; /* the incumbent's */
    int64_t *opens;           /* per skill: it cannot start before */
    bool out_of_memory;
};

/* The bounds for one horizon. They are the newest things in the scratch arena. */
struct outlook {
    struct arena_mark start, before_table;
    struct lagrangian lagrangian;
    struct joint_table table;
    bool has_table;
    int iterations;
    int64_t cells;
};

static struct round round_at(int number) {
    static const struct round rounds[] = {
        {12, 0, 8}, {40, 0, 64}, {40, 100000, 512}, {250, 1000000, 2048}, {600, 8000000, 8192}};
    int last = (int)(sizeof rounds / sizeof *rounds) - 1;
    struct round round = rounds[number < last ? number : last];
    round.width <<= number > last ? 2 * (number - last) : 0;
    return round;
}

static wide in_grains(const struct solver *solver, double damage) {
    wide whole = damage < 1e37 ? (wide)fmax(damage, 0) : DECIMAL_TOTAL_MAX * 2;
    return whole / solver->instance.grain * solver->instance.grain;
}

/* Records that no plan, or none that beats the incumbent, deals more by the horizon. */
static void note_bound(struct solver *solver, int64_t horizon, double damage) {
    wide most = in_grains(solver, damage);
    if (!solver->instance.kills)
        incumbent_tighten_rest(&solver->incumbent, most);
    else if (most < solver->instance.hp)
        incumbent_tighten_rest(&solver->incumbent, horizon + 1);
}

static void outlook_open(struct solver *solver, struct outlook *outlook, int64_t horizon) {
    struct arena *scratch = solver->work->scratch;
    *outlook = (struct outlook){.start = arena_mark(scratch)};
    outlook->lagrangian = lagrangian_new(scratch, &solver->instance, horizon, solver->opens);
    outlook->before_table = arena_mark(scratch);
}

static void outlook_close(struct solver *solver, const struct outlook *outlook) {
    arena_release(solver->work->scratch, outlook->start);
}

/* A long fight's prices get fewer iterations than they ask for, to leave work for the search. */
static void outlook_tune(struct solver *solver, struct outlook *outlook, int iterations) {
    struct lagrangian *lagrangian = &outlook->lagrangian;
    int64_t affordable =
        (int64_t)iterations * (int64_t)P("AFF", 500000) / lagrangian_work(lagrangian);
    arena_release(solver->work->scratch, outlook->before_table);
    outlook->has_table = false;
    outlook->cells = 0;
    outlook->iterations = iterations;
    bool tunes = method_is_on(solver->work, "effects/prices");
    prices_tune(lagrangian, solver->work, tunes ? (int)time_min(iterations, affordable + 10) : 0);
}

static void outlook_improve(struct solver *solver, struct outlook *outlook, struct round round) {
    int64_t horizon = outlook->lagrangian.relaxation.horizon;
    if (outlook->iterations < round.iterations)
        outlook_tune(solver, outlook, round.iterations);
    note_bound(solver, horizon, outlook->lagrangian.root);
    if (outlook->cells >= round.cells ||
        (solver->instance.kills && solver->incumbent.bound > horizon) ||
        !portfolio_begin_turn(&solver->portfolio, "effects/joint-table", INT64_MAX))
        return;
    arena_release(solver->work->scratch, outlook->before_table);
    outlook->cells = round.cells;
    outlook->has_table =
        joint_table_build(&outlook->table, &outlook->lagrangian, solver->work, round.cells);
    if (outlook->has_table)
        note_bound(solver, horizon, outlook->table.root);
    else
        arena_release(solver->work->scratch, outlook->before_table);
    portfolio_end_turn(&solver->portfolio);
}

static void offer(struct solver *solver, struct schedule schedule, wide score) {
    if (incumbent_accept(&solver->incumbent, score))
        solver->schedule = schedule;
}

static void search(struct solver *solver, const struct outlook *outlook, int width) {
    struct incumbent *incumbent = &solver->incumbent;
    int64_t horizon = outlook->lagrangian.relaxation.horizon;
    struct beam beam = {&outlook->lagrangian, outlook->has_table ? &outlook->table : NULL, width,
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
    if (fits && (!solver->out_of_memory || beam.unseen > 0))
        note_bound(solver, horizon, beam.unseen);
    portfolio_end_turn(&solver->portfolio);
    if (getenv("DBG"))
        fprintf(stderr,
                "H %ld w %d lag %.1f table %.1f (%d) unseen %.1f score %.1f bound %.1f work %ld "
                "ms, clock %ld\n",
                horizon, width, outlook->lagrangian.root / 1e6,
                outlook->has_table ? outlook->table.root / 1e6 : 0,
                outlook->has_table ? outlook->table.states.count : 0, beam.unseen / 1e6,
                (double)incumbent->score / (solver->instance.kills ? 1 : 1e6),
                (double)incumbent->bound / (solver->instance.kills ? 1 : 1e6),
                solver->work->budget.spent / 1000000, clock_now() / 1000000 % 100000);
}

/* A time before which `damage` cannot have been dealt, by the secant method from below `late`. */
static int64_t time_needed(struct solver *solver, wide damage, int64_t early, int64_t late,
                           int64_t guess, int iterations) {
    for (int probe = 0; early < late && (probe < 3 || early == 0) && probe < 8; probe++) {
        struct outlook outlook;
        guess = time_max(early, time_min(guess, late - 1));
        outlook_open(solver, &outlook, guess);
        outlook_tune(solver, &outlook, iterations);
        double most = outlook.lagrangian.root;
        outlook_close(solver, &outlook);
        bool too_soon = in_grains(solver, most) < damage;
        *(too_soon ? &early : &late) = guess + too_soon;
        double ratio = (double)damage / (most + 1) * (too_soon ? 0.998 : 1 - 0.005 * (1 << probe));
        guess = (int64_t)fmin((double)(guess + 1) * ratio, (double)late);
    }
    return early;
}

static int64_t share_of(int64_t time, wide part, double whole) {
    return (int64_t)((double)time * fmin(1, (double)part / (whole + 1)) * 0.99);
}

/* Finds how soon the HP can be low enough for each skill with `below`, and for the kill. */
static void bound_times(struct solver *solver, int64_t horizon, double most, int iterations,
                        bool of_kill) {
    const struct effect_instance *instance = &solver->instance;
    if (of_kill) {
        incumbent_tighten_rest(&solver->incumbent,
                               time_needed(solver, instance->hp, (int64_t)solver->incumbent.bound,
                                           horizon, share_of(horizon, instance->hp, most),
                                           iterations));
        return;
    }
    for (int i = 0; i < instance->count && portfolio_is_open(&solver->portfolio); i++) {
        wide damage = instance->skills[i].opens_at;
        int64_t known = solver->opens[i];
        if (damage == 0)
            continue;
        solver->opens[i] = NEVER;
        solver->opens[i] = time_needed(solver, damage, known, horizon + 1,
                                       share_of(horizon, damage, most), iterations);
    }
}

static void solve_rotation(struct solver *solver) {
    struct outlook outlook;
    outlook_open(solver, &outlook, solver->instance.limit);
    for (int number = 0;
         number == 0 || (portfolio_is_open(&solver->portfolio) && !solver->out_of_memory);
         number++) {
        outlook_improve(solver, &outlook, round_at(number));
        search(solver, &outlook, round_at(number).width);
    }
    outlook_close(solver, &outlook);
}

static bool has_executes(const struct effect_instance *instance) {
    for (int i = 0; i < instance->count; i++)
        if (instance->skills[i].opens_at > 0)
            return true;
    return false;
}

/* Returns the Lagrangian bound on the damage by the horizon. */
static double try_horizon(struct solver *solver, int64_t horizon, struct round round) {
    struct outlook outlook;
    outlook_open(solver, &outlook, horizon);
    outlook_improve(solver, &outlook, round);
    search(solver, &outlook, round.width);
    outlook_close(solver, &outlook);
    return outlook.lagrangian.root;
}

/* Until some play kills, horizons double and take turns with the proof that none does. */
static void find_first_kill(struct solver *solver, struct result *result) {
    struct incumbent *incumbent = &solver->incumbent;
    int64_t limit = solver->instance.limit;
    for (int number = 0;
         !incumbent->has_plan && portfolio_is_open(&solver->portfolio) && !solver->out_of_memory;
         number++) {
        struct round round = round_at(number);
        if (portfolio_begin_turn(&solver->portfolio, "effects/reachability",
                                 (int64_t)round.width * 50000)) {
            if (reachability_refute(&solver->instance, solver->work, result))
                incumbent_tighten(incumbent, NO_LIMIT);
            portfolio_end_turn(&solver->portfolio);
        }
        round.cells = 0;
        round.iterations = (int)time_min(round.iterations, 60);
        int64_t horizon = (int64_t)wide_min(incumbent->bound, limit);
        for (int misses = 0; misses < 3 && !incumbent->has_plan &&
                             portfolio_is_open(&solver->portfolio) && incumbent->bound <= limit;) {
            horizon = time_min(2 * horizon + (int64_t)(8 * DECIMAL_ONE / solver->instance.grid) + 1,
                               limit);
            try_horizon(solver, horizon, round);
            misses += incumbent->bound <= horizon;
        }
        if (incumbent->bound > limit && incumbent->bound != NO_LIMIT && number >= 3)
            return;
    }
}

static void solve_kill(struct solver *solver) {
    struct incumbent *incumbent = &solver->incumbent;
    struct outlook outlook;
    bool is_open = false;
    for (int number = 0;
         number == 0 || (portfolio_is_open(&solver->portfolio) && !solver->out_of_memory);
         number++) {
        struct round round = round_at(number);
        int64_t horizon = (int64_t)incumbent->score - 1;
        bool reopens = is_open && (outlook.lagrangian.relaxation.horizon != horizon ||
                                   (has_executes(&solver->instance) &&
                                    outlook.iterations < round.iterations && number < 4));
        if (reopens) {
            outlook_close(solver, &outlook);
            if (number < 4)
                bound_times(solver, horizon, outlook.lagrangian.root, round.iterations / 2, false);
        }
        if (reopens || !is_open)
            outlook_open(solver, &outlook, horizon);
        is_open = true;
        outlook_improve(solver, &outlook, round);
        search(solver, &outlook, round.width);
        if (incumbent_is_open(incumbent) &&
            (number == 1 || number == 3 ||
             (incumbent->bound == 0 && budget_over(&solver->work->budget))))
            bound_times(solver, (int64_t)incumbent->score - 1, outlook.lagrangian.root,
                        round.iterations / 2, true);
        if (number >= 4 && !incumbent_is_within(incumbent, 40) &&
            portfolio_is_open(&solver->portfolio))
            try_horizon(solver,
                        (int64_t)(incumbent->bound + (incumbent->score - incumbent->bound) / 3),
                        round_at(3));
    }
    outlook_close(solver, &outlook);
}

void effects_solve(const struct scenario *scenario, struct work *work, struct result *result) {
    struct solver solver = {.instance = instance_new(work->scratch, scenario), .work = work};
    const struct effect_instance *instance = &solver.instance;
    struct incumbent *incumbent = &solver.incumbent;
    *incumbent = incumbent_new(!instance->kills);
    solver.portfolio = portfolio_new(work, incumbent, 1, 2);
    solver.opens = ARENA_ZERO(work->scratch, int64_t, instance->count);

    struct schedule schedule;
    wide score = 0;
    enum priority_end end = priority_list_play(instance, work, &schedule, &score);
    if (end == PRIORITY_DONE)
        offer(&solver, schedule, score);
    if (end == PRIORITY_TOO_LONG || (incumbent->has_plan && score > DECIMAL_TOTAL_MAX)) {
        result->obstacle = end == PRIORITY_TOO_LONG ? OBSTACLE_TOO_LONG : OBSTACLE_TOO_LARGE;
        return;
    }
    if (!instance->kills)
        solve_rotation(&solver);
    else
        find_first_kill(&solver, result);
    if (instance->kills && incumbent->has_plan && incumbent_is_open(incumbent))
        solve_kill(&solver);
    if (result->obstacle == OBSTACLE_NONE && !incumbent->has_plan &&
        incumbent->bound > instance->limit)
        result->obstacle = OBSTACLE_TOO_LONG;
    if (incumbent->has_plan) {
        score = incumbent->score;
        incumbent->plan =
            schedule_plan(work->keep, work->scratch, instance, solver.schedule, &score);
        incumbent_accept(incumbent, score);
    }
    incumbent_report(incumbent, instance->kills ? instance->grid : 1, result);
}

bool effects_naive(const struct scenario *scenario, struct work *work, decimal *answer) {
    struct arena_mark mark = arena_mark(work->scratch);
    struct effect_instance instance = instance_new(work->scratch, scenario);
    struct schedule schedule;
    bool done = priority_list_play(&instance, work, &schedule, answer) == PRIORITY_DONE;
    *answer = done && instance.kills ? *answer * instance.grid : *answer;
    arena_release(work->scratch, mark);
    return done && *answer <= DECIMAL_TOTAL_MAX;
}

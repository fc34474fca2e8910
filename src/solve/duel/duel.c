/* Rounds of growing work. Each takes the broadest graph and the finest axes that it can afford.
 *
 * With too many cells, a cell holds a range of HP. Each change is split between its two nearest
 * cells, which gives the policy. The answer is what that policy reaches if each change lands in
 * the worse cell. The bound is what any play reaches if each lands in the better. Cells are
 * compared by their values, so this is sound even where a threshold makes less HP better. A
 * change of a whole number of cells is not rounded further; any other costs both bounds part of
 * a cell.
 *
 * With too many nodes, the player no longer waits while it can cast, and then it only chooses
 * when to heal. The answer is the best such play. The bound is that of the full graph up to a
 * frontier, past which all is won, or else that of race_rate.h. */
#include "solve/duel/duel.h"

#include "solve/common/method.h"
#include "solve/duel/bounds.h"
#include "solve/duel/race_rate.h"

#include <math.h>

/* The first round is exact if that takes at most FIRST_EXACT_WORK. The second is the last that the
 * default effort has room for. */
#define FIRST_WORK 4e7
#define FIRST_EXACT_WORK 6e8
#define SECOND_WORK 1.75e9
#define LAST_WORK 1e15

#define PLANE_BYTES_MAX 160e6

/* In millionths of a second. */
#define RATE_BOUND_MAX 1e15

enum {
    FIRST_NODES = 30000,
    NODES_MAX = 150000,
    KEY_WORDS_MAX = 2500000,
    RACE_PASSES = 5,
    FRONTIER_GROWTH = 6,
    SLOW_BLOCK = 8, /* times its share of the work */
};

/* What solving takes, over a grid's planned work. Coarse axes need three passes. */
#define EXACT_PASSES 0.65
#define COARSE_PASSES 2.0

/* With fewer cells than this for a hit, a narrower graph makes the better play. */
#define LEAST_RESOLUTION 2.0

struct duel_rounds {
    struct duel_solver solver;
    double work, exact_work; /* what this round may take */
    int nodes;
    double actual_per_planned; /* of work, in the round before */
    bool is_final;             /* no later round can do better */
    double last_cells[BREADTH_PRIORITY + 1];
};

static double passes_of(const struct duel_rounds *rounds, const struct hp_axis axes[SIDE_COUNT]) {
    bool is_coarse = axes[SIDE_PLAYER].is_coarse || axes[SIDE_ENEMY].is_coarse;
    bool restarts = rounds->solver.is_race && axes[SIDE_PLAYER].hp != NO_LIMIT;
    return (is_coarse ? COARSE_PASSES : EXACT_PASSES) * (restarts ? RACE_PASSES : 1);
}

/* How many times too large the layout is for `work`; it fits with at most 1. */
static double excess_of(const struct duel_rounds *rounds, const struct cell_grid *layout,
                        double work) {
    double planned = layout->work * passes_of(rounds, layout->axes) * rounds->actual_per_planned;
    double room = fmin(PLANE_BYTES_MAX, 0.9 * ((double)WORK_MEMORY_CAP -
                                               (double)rounds->solver.work->scratch->asked));
    return fmax(planned / work, cell_grid_bytes(layout) / fmax(room, 1));
}

/* Lays the graph on the finest axes that fit, and returns their cells for each hit: infinity if
 * they are exact, and 0 if none fit. */
static double fit_layout(const struct duel_rounds *rounds, const struct control_graph *graph,
                         struct cell_grid *layout) {
    struct work *work = rounds->solver.work;
    const struct hp_axis exact[] = {hp_axis_exact(graph, SIDE_PLAYER, work),
                                    hp_axis_exact(graph, SIDE_ENEMY, work)};
    struct arena_mark mark = arena_mark(work->scratch);
    double resolution = fmax(exact[0].count / exact[0].hits, exact[1].count / exact[1].hits);
    for (struct hp_axis axes[] = {exact[0], exact[1]};;) {
        double excess =
            (double)axes[0].count * axes[1].count * graph->node_count / rounds->exact_work;
        if (excess <= 1) {
            bool is_laid = cell_grid_make(layout, graph, axes, LANDS_BLENDED, work);
            bool is_exact = is_laid && !cell_grid_is_coarse(layout);
            excess = is_laid
                         ? excess_of(rounds, layout, is_exact ? rounds->exact_work : rounds->work)
                         : 2;
            if (excess <= 1)
                return is_exact ? INFINITY : resolution;
            arena_release(work->scratch, mark);
        }
        if (axes[0].count * (int64_t)axes[1].count <= 1 ||
            !budget_spend_or_fall_back(&work->budget, 0))
            return 0;
        resolution /= fmax(1.05, sqrt(excess));
        for (int side = 0; side < SIDE_COUNT; side++)
            axes[side] = hp_axis_within(
                exact[side], (int)fmin(AXIS_CELLS_MAX, ceil(resolution * exact[side].hits)));
    }
}

static void solve_layout(struct duel_rounds *rounds, const struct cell_grid *layout) {
    struct duel_solver *solver = &rounds->solver;
    const struct control_graph *graph = layout->graph;
    bool is_coarse = cell_grid_is_coarse(layout);
    double planned = layout->work * passes_of(rounds, layout->axes);
    double cells = (double)cell_grid_cells(layout) * graph->node_count;
    bool is_repeat = cells == rounds->last_cells[graph->breadth];
    if (is_repeat && !solver->needs_sweeps &&
        (is_coarse || solver->tolerance < COST_SETTLED / 1000))
        return;
    rounds->is_final = false;
    rounds->last_cells[graph->breadth] = cells;
    if (is_repeat && !is_coarse)
        solver->tolerance = wide_max(1, solver->tolerance / 32);
    solver->needs_sweeps = false;
    double patience = is_coarse ? rounds->work : 2 * rounds->exact_work;
    int64_t before = solver->work->budget.spent;
    solver->sweeps = (int64_t)(SLOW_BLOCK * USUAL_SWEEPS * fmax(1, patience / (planned + 1)));
    solver->hurry_at = before + (int64_t)(patience + planned);
    if (is_coarse) {
        duel_solve_coarsely(solver, layout);
        rounds->actual_per_planned =
            fmax(1, (double)(solver->work->budget.spent - before) / (planned + 1));
    } else {
        duel_solve_exactly(solver, layout);
    }
}

/* Solves the graph of up to `nodes` nodes. False if it has a frontier, or else too coarse a grid,
 * and then it is solved only as a `last_resort`. */
static bool try_graph(struct duel_rounds *rounds, enum breadth breadth, int nodes,
                      bool last_resort) {
    struct work *work = rounds->solver.work;
    struct arena_mark mark = arena_mark(work->scratch);
    struct control_graph graph;
    struct cell_grid layout;
    bool is_built = control_graph_build(&graph, rounds->solver.rule, breadth, nodes, work);
    bool is_good = is_built && control_graph_is_whole(&graph);
    if (is_good || (is_built && last_resort)) {
        double resolution = fit_layout(rounds, &graph, &layout);
        bool takes_any = last_resort || graph.node_count < nodes / 30;
        bool fits = resolution > (takes_any ? 0 : LEAST_RESOLUTION);
        if (fits && (!cell_grid_is_coarse(&layout) || method_is_on(work, "duel/coarse")))
            solve_layout(rounds, &layout);
        is_good &= fits;
    }
    arena_release(work->scratch, mark);
    return is_good;
}

/* Where timers never fall into step, a graph has no end, but the fight does. A near frontier then
 * leaves room for finer axes than a far one. */
static void try_frontiers(struct duel_rounds *rounds, enum breadth breadth, double work) {
    for (int nodes = rounds->nodes / (FRONTIER_GROWTH * FRONTIER_GROWTH * FRONTIER_GROWTH) + 1;
         nodes < 2 * rounds->nodes && !duel_is_done(&rounds->solver); nodes *= FRONTIER_GROWTH) {
        rounds->exact_work = rounds->work = work / 3;
        if (try_graph(rounds, breadth, nodes, true))
            return;
    }
}

static void run_round(struct duel_rounds *rounds) {
    const struct work *work = rounds->solver.work;
    if (try_graph(rounds, BREADTH_ALL, rounds->nodes, false) ||
        !method_is_on(work, "duel/narrower-graphs"))
        return;
    double whole = rounds->work;
    rounds->exact_work = rounds->work = 0.6 * whole;
    if (!try_graph(rounds, BREADTH_BUSY, rounds->nodes, false) &&
        !try_graph(rounds, BREADTH_NARROW, rounds->nodes, false))
        try_frontiers(rounds, BREADTH_NARROW, 0.5 * whole);
    try_frontiers(rounds, BREADTH_ALL, 0.1 * whole);
    rounds->work = whole;
}

static struct duel_rounds rounds_start(const struct scenario *scenario, struct work *work) {
    struct instance *instance = ARENA_NEW(work->keep, struct instance, 1);
    struct priority_rule *rule = ARENA_NEW(work->keep, struct priority_rule, 1);
    *instance = instance_new(work->keep, scenario);
    *rule = priority_rule_new(work->keep, instance);
    bool is_race = kind_objective(scenario->kind) == OBJECTIVE_TIME;
    double seconds =
        2 * (rule->kill_time + 1) * wide_to_double(instance->grid) / (double)DECIMAL_ONE;
    struct duel_rounds rounds = {
        {work, rule, is_race, is_race ? NO_LIMIT : COST_ONE,
         .strategy = priority_strategy(work->keep, rule),
         .estimate = is_race ? (wide)(fmin(seconds, 1e9) * (double)COST_ONE) : 0,
         .tolerance = COST_SETTLED / 4},
        FIRST_WORK,
        FIRST_EXACT_WORK,
        (int)wide_min(FIRST_NODES, KEY_WORDS_MAX / instance->key_width),
        .actual_per_planned = 1};
    rounds.solver.before_strategy = arena_mark(work->keep);
    return rounds;
}

/* A settled answer is rounded to the nearest, and the others outward. */
static void round_off(const struct duel_solver *solver, wide lower, decimal *answer,
                      decimal *bound) {
    *answer = solver->upper == NO_LIMIT ? 0 : wide_div_up(solver->upper, DECIMAL_ONE);
    *bound = lower / DECIMAL_ONE;
    if (solver->upper - lower <= COST_SETTLED)
        *answer = *bound = ((lower + solver->upper) / 2 + DECIMAL_ONE / 2) / DECIMAL_ONE;
    if (!solver->is_race) {
        *answer = DECIMAL_ONE - *answer;
        *bound = DECIMAL_ONE - *bound;
    }
}

static void bound_by_rates(struct duel_solver *solver) {
    const struct instance *instance = solver->rule->instance;
    double millionths = race_rate_bound(instance, solver->work) * wide_to_double(instance->grid);
    solver->lower = (wide)fmin(millionths * (1 - 1e-12), RATE_BOUND_MAX) * DECIMAL_ONE;
    solver->estimate = wide_max(solver->estimate, solver->lower);
}

void duel_solve(const struct scenario *scenario, decimal gap, struct work *work,
                struct result *result) {
    struct duel_rounds rounds = rounds_start(scenario, work);
    struct duel_solver *solver = &rounds.solver;
    solver->gap = gap;
    if (!solver->rule->instance->fits) {
        result->obstacle = OBSTACLE_TOO_LONG;
        return;
    }
    if (solver->is_race && method_is_on(work, "duel/rate-bound"))
        bound_by_rates(solver);
    while (!rounds.is_final && rounds.work < LAST_WORK) {
        rounds.is_final = rounds.work > 16 * SECOND_WORK;
        run_round(&rounds);
        if (duel_is_done(solver) || budget_over(&work->budget))
            break;
        rounds.exact_work = rounds.work = fmax(SECOND_WORK, 4 * rounds.work);
        rounds.nodes = (int)wide_min(NODES_MAX, KEY_WORDS_MAX / solver->rule->instance->key_width);
    }
    if (solver->is_infeasible) {
        result->obstacle = OBSTACLE_NO_WIN;
        return;
    }
    assert(solver->lower <= solver->upper);
    result->strategy = solver->strategy;
    result->has_plan = solver->upper != NO_LIMIT;
    round_off(solver, solver->lower, &result->answer, &result->bound);
}

bool duel_naive(const struct scenario *scenario, struct work *work, decimal *answer) {
    struct duel_rounds rounds = rounds_start(scenario, work);
    struct duel_solver *solver = &rounds.solver;
    struct arena_mark mark = arena_mark(work->scratch);
    struct control_graph graph;
    struct cell_grid layout;
    solver->sweeps = solver->hurry_at = INT64_MAX;
    bool is_known =
        solver->rule->instance->fits &&
        control_graph_build(&graph, solver->rule, BREADTH_PRIORITY, rounds.nodes, work) &&
        control_graph_is_whole(&graph) && isinf(fit_layout(&rounds, &graph, &layout)) &&
        duel_solve_exactly(solver, &layout) && solver->upper != NO_LIMIT;
    arena_release(work->scratch, mark);
    decimal bound;
    if (is_known)
        round_off(solver, solver->upper, answer, &bound);
    return is_known;
}

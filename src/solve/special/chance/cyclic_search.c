/* Rounds of growing work each give a policy from a beam, and a bound from interpolated HP or
 * from the tail. Exact layers then get all the work that is left. */
#include "solve/special/chance/cyclic_search.h"

#include "solve/common/method.h"
#include "solve/model/instance.h"

#include <math.h>

enum {
    POLICY_WORK = 16000000, /* of the first round; three rounds fit in the default effort */
    BOUND_WORK = 36000000,
    TAIL_WORK = 6000, /* per node */
};

struct cyclic_rounds {
    struct chance_solver *solver;
    const struct cast_graph *exact;
    int64_t policy_work, bound_work;
    int grains;          /* the `grains_in_four_casts` of the finest relaxation so far */
    bool has_exact_tail; /* the tail of the exact graph has given its bound */
};

static void try_beam(struct chance_solver *solver, int64_t work) {
    enum { WORK_PER_NODE = 2800 };
    struct arena_mark mark = arena_mark(solver->work->scratch);
    struct graph_shape shape = {.nodes_max = (int)wide_min(work / WORK_PER_NODE, NODES_MAX),
                                .follows_beam = true};
    struct cast_graph graph;
    if (method_is_on(solver->work, "chance/beam") &&
        cast_graph_build(&graph, solver->scenario, &solver->survey, shape, solver->work))
        chance_interpolate(solver, &graph, FOR_POLICY, work);
    arena_release(solver->work->scratch, mark);
}

/* Whether the few hits that the tail leaves open are a large part of the fight. */
static bool is_short(const struct hit_survey *survey) {
    enum { SHORT_FIGHT_HITS = 20 };
    return survey->hp / survey->most < SHORT_FIGHT_HITS;
}

/* About the largest graph that gives a bound within the round's work. */
static int nodes_within(const struct cyclic_rounds *rounds) {
    enum { KNOTS_IN_HIT = 3, KNOT_WORK = 14, LEAST_NODES = 100 };
    const struct hit_survey *survey = &rounds->solver->survey;
    double knots = KNOTS_IN_HIT * (double)survey->hp / survey->weakest;
    double each = chance_is_long(survey) ? TAIL_WORK : knots * KNOT_WORK;
    return (int)fmin((double)rounds->bound_work / each + LEAST_NODES, NODES_MAX);
}

/* The tail loses a few hits in all, and interpolation a little in each. So a longer fight tries
 * both. */
static void take_bound(const struct cyclic_rounds *rounds, const struct cast_graph *graph) {
    struct chance_solver *solver = rounds->solver;
    bool interpolates = method_is_on(solver->work, "chance/interpolation") &&
                        chance_interpolate(solver, graph, FOR_BOUND, rounds->bound_work);
    int64_t work = interpolates ? FIRST_WORK : rounds->bound_work / 4;
    if (!interpolates || !is_short(&solver->survey))
        chance_evaluate(solver, graph, FOR_BOUND, work, work);
}

static bool build_relaxation(struct chance_solver *solver, int grains, int nodes_max,
                             struct cast_graph *graph) {
    struct graph_shape shape = {.is_relaxation = true,
                                .grains_in_four_casts = grains,
                                .pool_levels = 3 * grains,
                                .nodes_max = nodes_max};
    return cast_graph_build(graph, solver->scenario, &solver->survey, shape, solver->work);
}

/* Takes a bound from the finest relaxation that the work allows. */
static void try_relaxation(struct cyclic_rounds *rounds) {
    enum { GRAINS_MAX = 1000 };
    struct arena *scratch = rounds->solver->work->scratch;
    struct arena_mark mark = arena_mark(scratch);
    int nodes_max = nodes_within(rounds);
    struct cast_graph graph = {0};
    bool built = true;
    while (built && rounds->grains < GRAINS_MAX && graph.node_count < nodes_max * 3 / 5) {
        int finer = rounds->grains + rounds->grains / 5 + 1;
        arena_release(scratch, mark);
        built = build_relaxation(rounds->solver, finer, nodes_max, &graph);
        if (built)
            rounds->grains = finer;
    }
    if (!built && rounds->grains > 0)
        built = build_relaxation(rounds->solver, rounds->grains, nodes_max, &graph);
    if (built && graph.node_count > 0)
        take_bound(rounds, &graph);
    arena_release(scratch, mark);
}

/* The exact graph if the work covers it, or at least its tail; else a relaxation. */
static void try_bound(struct cyclic_rounds *rounds) {
    struct chance_solver *solver = rounds->solver;
    const struct cast_graph *exact = rounds->exact;
    if (exact && exact->node_count <= 2 * nodes_within(rounds)) {
        take_bound(rounds, exact);
    } else if (exact && !rounds->has_exact_tail && !is_short(&solver->survey) &&
               exact->node_count <= rounds->bound_work / TAIL_WORK) {
        chance_evaluate(solver, exact, FOR_BOUND, FIRST_WORK, FIRST_WORK);
        rounds->has_exact_tail = true;
    } else if (method_is_on(solver->work, "chance/coarse-states")) {
        try_relaxation(rounds);
    }
}

/* The nearer a proof is, the less work goes elsewhere. */
static int count_rounds(const struct chance_solver *solver, const struct cast_graph *exact,
                        int64_t exact_work) {
    enum { FEW_NODES = 1000, ROUNDS_MAX = 5 };
    if (exact && (exact->node_count < FEW_NODES || chance_is_long(&solver->survey) ||
                  exact_work < BUDGET_PER_EFFORT / 8))
        return 0;
    if (exact_work < 5 * BUDGET_PER_EFFORT / 4)
        return 1;
    return exact_work < ANY_WORK ? 3 : ROUNDS_MAX;
}

void cyclic_search(struct chance_solver *solver, const struct cast_graph *exact) {
    enum { PRIORITY_NODES_MAX = 60000 };
    int64_t exact_work = exact ? chance_exact_work(solver, exact) : ANY_WORK;
    int count = count_rounds(solver, exact, exact_work);
    if (count > 1)
        chance_try_graph(
            solver, (struct graph_shape){.follows_priority = true, .nodes_max = PRIORITY_NODES_MAX},
            FOR_POLICY, FIRST_WORK, FIRST_WORK);
    struct cyclic_rounds rounds = {solver, exact, POLICY_WORK, .bound_work = BOUND_WORK};
    for (int i = 0; i < count && chance_goes_on(solver); i++) {
        /* A long fight needs only its rotation, which a narrow beam finds. */
        if (i < 2 || !chance_is_long(&solver->survey))
            try_beam(solver, rounds.policy_work);
        if (chance_goes_on(solver))
            try_bound(&rounds);
        if (i == 0 && exact && chance_goes_on(solver))
            chance_try_uneven(solver, exact, time_min(exact_work / 2, BUDGET_PER_EFFORT));
        rounds.policy_work *= 3;
        rounds.bound_work *= 4;
    }
    bool starts_exact = count > 0 && exact_work < ANY_WORK;
    if (exact && chance_goes_on(solver))
        chance_evaluate(solver, exact, FOR_POLICY | FOR_BOUND,
                        starts_exact ? exact_work : FIRST_WORK, ANY_WORK);
}

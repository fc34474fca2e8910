/* Chooses the graphs of casts to solve. The answer is always the value of a real policy.
 *
 * A fight without chance goes to the solver for one target. Any other gets the graph of all
 * states, or an unrolled one if it is short and the states are many. A graph with cycles goes to
 * cyclic_search.c. Where one without cycles is too large, waits and the pool are rounded, ever
 * less: in the player's favour for a bound, and against the player for a policy. */
#include "solve/special/chance/chance.h"

#include "rules/chance/outcomes.h"
#include "solve/common/method.h"
#include "solve/special/chance/cyclic_search.h"
#include "solve/special/priority/priority_play.h"
#include "solve/special/single/single.h"

#include <math.h>

enum {
    SMALL_NODES_MAX = 8000,    /* of a graph that is not worth unrolling */
    ROUNDED_NODES_MAX = 60000, /* of the first rounded graphs, which must give a result soon */
    ROUNDED_WORK = 60000000 /* for one rounded graph, so that a dozen fit in the default effort */
};

static bool asks_time(const struct scenario *scenario) {
    return !kind_maximises(scenario->kind);
}

static bool is_certain(const struct chance_solver *solver) {
    for (int i = 0; i < solver->scenario->player.skill_count; i++)
        if (solver->survey.skills[i].most > 0 &&
            solver->survey.skills[i].least != solver->survey.skills[i].most)
            return false;
    return true;
}

/* The endless skill with the most damage for its time, or -1. */
static int best_endless(const struct chance_solver *solver) {
    const struct scenario *scenario = solver->scenario;
    int best = -1;
    double most = 0;
    for (int i = 0; i < scenario->player.skill_count; i++) {
        double rate = solver->survey.skills[i].capped_mean /
                      (double)wide_max(1, wide_max(scenario->player.skills[i].cast,
                                                   scenario->player.skills[i].cooldown));
        if (skill_is_endless(scenario, &solver->survey, i) && rate > most) {
            best = i;
            most = rate;
        }
    }
    return best;
}

/* Solves the fight in which each cast deals its least. False if its numbers are too large. */
static bool solve_worst_case(const struct chance_solver *solver, decimal gap,
                             struct result *result) {
    struct arena *scratch = solver->work->scratch;
    struct scenario fight = scenario_copy(scratch, solver->scenario);
    decimal *hits = ARENA_NEW(scratch, decimal, fight.player.skill_count);
    wide unit = solver->survey.unit;
    bool hurts = false;
    fight.kind = KIND_AVERAGE;
    fight.time = NO_LIMIT;
    fight.chip = 0;
    fight.targets[0] = (struct target){.hp = wide_div_up(solver->survey.hp, unit)};
    for (int i = 0; i < fight.player.skill_count; i++) {
        hits[i] = solver->survey.skills[i].most > 0
                      ? wide_div_up(solver->survey.skills[i].least, unit)
                      : 0;
        fight.player.skills[i].hits = &hits[i];
        hurts |= hits[i] > 0;
    }
    if (fight.targets[0].hp > DECIMAL_VALUE_MAX)
        return false;
    *result = (struct result){.obstacle = hurts ? OBSTACLE_NONE : OBSTACLE_NO_DAMAGE};
    if (hurts) {
        single_solve(&fight, gap, solver->work, result);
        priority_offer(&fight, solver->work, result);
    }
    return true;
}

/* Without chance, the quickest kill answers both questions. */
static bool solve_certain(const struct chance_solver *solver, struct result *result) {
    const struct scenario *scenario = solver->scenario;
    /* A gap in time says nothing of a deadline. */
    if (!solve_worst_case(solver, asks_time(scenario) ? solver->incumbent.gap : 0, result))
        return false;
    result->amount = raw_to_hp(scenario, wide_mul(result->amount, solver->survey.unit));
    if (asks_time(scenario))
        return true;
    bool kills = result->has_plan && result->answer <= scenario->time;
    bool may_kill = result->obstacle == OBSTACLE_NONE && result->bound <= scenario->time;
    *result = (struct result){true, kills ? result->plan : (struct plan){0},
                              .answer = kills * DECIMAL_ONE, .bound = may_kill * DECIMAL_ONE};
    return true;
}

/* With no deadline, an endless skill kills for sure. False if the row is no such question. */
static bool cast_for_ever(struct chance_solver *solver) {
    if (asks_time(solver->scenario) || solver->scenario->time != NO_LIMIT)
        return false;
    int skill = best_endless(solver);
    if (skill < 0)
        return false;
    static const int first[] = {0, 1};
    struct arena *keep = solver->work->keep;
    struct choice choice = {.skill = skill};
    struct policy policy = {solver->survey.unit, 0, 1, first,
                            .choices = ARENA_COPY(keep, struct choice, &choice, 1)};
    solver->policy = ARENA_COPY(keep, struct policy, &policy, 1);
    incumbent_accept(&solver->incumbent, 0);
    return true;
}

/* A mean time always has a policy if some skill is endless: that skill alone. */
static void try_one_skill(struct chance_solver *solver, int skill) {
    const struct skill *spec = &solver->scenario->player.skills[skill];
    decimal tick = wide_max(1, wide_gcd(spec->cast, spec->cooldown));
    int first[] = {0, 1, 2};
    wide period = wide_max(spec->cast, spec->cooldown) / tick;
    struct cast_edge edges[] = {{skill, 1, (int64_t)(spec->cast / tick)},
                                {skill, 1, (int64_t)period}};
    if (period >= INT64_MAX)
        return;
    struct hit_survey all = solver->survey;
    solver->survey.skills =
        ARENA_ZERO(solver->work->scratch, struct hit_summary, solver->scenario->player.skill_count);
    solver->survey.skills[skill] = all.skills[skill];
    solver->survey.weakest = all.skills[skill].capped_mean;
    struct cast_graph graph = {2, first, edges, tick, .is_cyclic = true, .hints = (int[2]){0}};
    chance_evaluate(solver, &graph, FOR_POLICY, FIRST_WORK, FIRST_WORK);
    solver->survey = all;
}

/* Too many states: priority play, and graphs whose waits and pool are rounded ever less. */
static void approximate(struct chance_solver *solver, int nodes_max) {
    static const struct {
        int grains_in_four_casts, pool_levels;
    } levels[] = {{2, 6}, {4, 12}, {6, 20}, {9, 32}, {13, 48}, {20, 80}, {32, 160}, {64, 400}};
    bool is_timed = asks_time(solver->scenario);
    chance_try_graph(solver,
                     (struct graph_shape){.follows_priority = true,
                                          .nodes_max = ROUNDED_NODES_MAX,
                                          .may_cut = !is_timed},
                     FOR_POLICY, FIRST_WORK, ROUNDED_WORK);
    bool goes_on[] = {[FOR_POLICY] = true, [FOR_BOUND] = true};
    for (size_t i = 0;
         i < sizeof levels / sizeof *levels && method_is_on(solver->work, "chance/coarse-states");
         i++) {
        struct graph_shape shape = {
            .grains_in_four_casts = levels[i].grains_in_four_casts,
            .pool_levels = levels[i].pool_levels,
            .nodes_max = i < 2 && nodes_max > ROUNDED_NODES_MAX ? ROUNDED_NODES_MAX : nodes_max};
        for (unsigned side = FOR_BOUND; side >= FOR_POLICY; side--)
            goes_on[side] = goes_on[side] && chance_goes_on(solver) &&
                            chance_try_graph(solver, shape, side, ROUNDED_WORK, ROUNDED_WORK);
    }
}

/* `exact` is the graph of all states, or NULL if they are too many. */
static void search_acyclic(struct chance_solver *solver, const struct cast_graph *exact) {
    enum { FEW_NODES = 20000, EASY_WORK = 1500000000 };
    bool is_easy =
        exact && (exact->node_count < FEW_NODES || chance_exact_work(solver, exact) < EASY_WORK);
    if (exact && !is_easy)
        chance_evaluate(solver, exact, FOR_POLICY | FOR_BOUND, FIRST_WORK, FIRST_WORK);
    if (!is_easy)
        approximate(solver, exact ? exact->node_count / 6 : NODES_MAX / 2);
    if (exact && !chance_is_done(solver))
        chance_evaluate(solver, exact, FOR_POLICY | FOR_BOUND, FIRST_WORK, ANY_WORK);
}

/* What every open mean time gets, whatever the effort: so it has a budget of its own, with room to
 * list the widest roll at each unit tried. An endless skill kills in the end, whatever the luck. */
static void fall_back(struct chance_solver *solver, int endless) {
    struct budget *budget = &solver->work->budget;
    struct budget row = *budget;
    struct result worst;
    budget_start(budget, BUDGET_PER_EFFORT / 4, 0);
    double seconds = rate_bound(solver->scenario, &solver->survey);
    incumbent_tighten(&solver->incumbent, (wide)fmin(seconds * (double)BILLION, 1e38));
    if (endless >= 0)
        try_one_skill(solver, endless);
    *budget = row;
    if (endless < 0 && !solver->incumbent.has_plan && solve_worst_case(solver, 0, &worst) &&
        worst.obstacle != OBSTACLE_NONE)
        incumbent_tighten(&solver->incumbent, NO_LIMIT);
}

/* Whether even the least hits kill within a few casts. */
static bool is_surely_short(const struct chance_solver *solver) {
    enum { SHORT_CASTS = 24 };
    const struct hit_survey *survey = &solver->survey;
    for (int i = 0; i < solver->scenario->player.skill_count; i++)
        if (survey->skills[i].most > 0 && survey->skills[i].least < survey->hp / SHORT_CASTS + 1)
            return false;
    return survey->hp / survey->unit < INT64_MAX;
}

/* On a fine grid of time the cooldowns have countless states, but a short fight meets few. */
static void try_unrolled(struct chance_solver *solver) {
    enum { UNROLLED_WORK = 600000000 };
    if (method_is_on(solver->work, "chance/unrolling"))
        chance_try_graph(solver,
                         (struct graph_shape){.is_unrolled = true, .nodes_max = NODES_MAX / 2},
                         FOR_POLICY | FOR_BOUND, FIRST_WORK, UNROLLED_WORK);
}

static bool build_exact(struct chance_solver *solver, int nodes_max, struct cast_graph *graph) {
    return method_is_on(solver->work, "chance/exact-states") &&
           cast_graph_build(graph, solver->scenario, &solver->survey,
                            (struct graph_shape){.nodes_max = nodes_max}, solver->work);
}

static void search(struct chance_solver *solver) {
    const struct scenario *scenario = solver->scenario;
    if (cast_for_ever(solver))
        return;
    int endless = best_endless(solver);
    struct cast_graph graph;
    bool is_short = is_surely_short(solver);
    bool built = build_exact(solver, is_short ? SMALL_NODES_MAX : NODES_MAX, &graph);
    if (!built && is_short) {
        try_unrolled(solver);
        if (chance_is_done(solver))
            return;
        built = build_exact(solver, NODES_MAX, &graph);
    }
    if (asks_time(scenario) && endless >= 0)
        cyclic_search(solver, built ? &graph : NULL);
    else
        search_acyclic(solver, built ? &graph : NULL);
    if (!chance_is_done(solver) && asks_time(scenario))
        fall_back(solver, endless);
}

/* From costs to answers: a settled one is rounded to the nearest, and the others outward. */
static void round_off(const struct chance_solver *solver, decimal *answer, decimal *bound) {
    const wide part = BILLION / DECIMAL_ONE;
    const struct incumbent *incumbent = &solver->incumbent;
    wide high = incumbent->has_plan ? incumbent->score : BILLION;
    wide middle = incumbent->bound + (high - incumbent->bound) / 2;
    bool is_timed = asks_time(solver->scenario);
    *answer = wide_div_up(high, part);
    *bound = incumbent->bound / part;
    if (chance_is_settled(solver))
        *answer = *bound = (middle + part / 2 - !is_timed) / part;
    if (!is_timed) {
        *answer = DECIMAL_ONE - *answer;
        *bound = DECIMAL_ONE - *bound;
    }
}

static struct chance_solver solver_new(const struct scenario *scenario, struct work *work) {
    return (struct chance_solver){scenario, hits_survey(scenario, work), work, incumbent_new(false),
                                  .before_policy = arena_mark(work->keep)};
}

static bool is_immune(const struct scenario *scenario) {
    return scenario->targets[0].resist == DECIMAL_ONE;
}

void chance_solve(const struct scenario *scenario, decimal gap, struct work *work,
                  struct result *result) {
    struct chance_solver solver =
        is_immune(scenario) ? (struct chance_solver){0} : solver_new(scenario, work);
    if (solver.survey.is_cut_short) {
        *result = asks_time(scenario) ? (struct result){0}
                                      : (struct result){.has_plan = true, .bound = DECIMAL_ONE};
        return;
    }
    if (solver.survey.most == 0) {
        *result = asks_time(scenario) ? (struct result){.obstacle = OBSTACLE_NO_DAMAGE}
                                      : (struct result){.has_plan = true};
        return;
    }
    solver.incumbent.gap = gap;
    if (!scenario_has_chance(scenario) && is_certain(&solver) && solve_certain(&solver, result))
        return;
    search(&solver);
    *result = (struct result){.has_plan = solver.policy || !asks_time(scenario),
                              .policy = solver.policy,
                              .is_imprecise = solver.is_exhausted};
    if (incumbent_is_infeasible(&solver.incumbent)) {
        result->obstacle = OBSTACLE_BAD_LUCK;
        return;
    }
    round_off(&solver, &result->answer, &result->bound);
    if (!result->has_plan)
        result->answer = 0;
    if (solver.policy &&
        !policy_typical_plan(work->keep, work->scratch, scenario, solver.policy, &result->plan))
        result->obstacle = OBSTACLE_TOO_LONG;
}

static bool evaluate_priority_play(struct chance_solver *solver, decimal *answer) {
    bool is_odds = !asks_time(solver->scenario);
    if (solver->survey.most == 0)
        return is_odds && !solver->survey.is_cut_short;
    struct graph_shape shape = {
        .follows_priority = true, .nodes_max = NODES_MAX, .may_cut = is_odds};
    if (!cast_for_ever(solver))
        chance_try_graph(solver, shape, FOR_POLICY | FOR_BOUND, FIRST_WORK, ANY_WORK);
    if (!solver->incumbent.has_plan || !chance_is_settled(solver))
        return false;
    decimal bound;
    round_off(solver, answer, &bound);
    return true;
}

bool chance_naive(const struct scenario *scenario, struct work *work, decimal *answer) {
    *answer = 0;
    if (scenario->targets[0].hp == 0) {
        if (!asks_time(scenario))
            *answer = DECIMAL_ONE;
        return true;
    }
    if (is_immune(scenario))
        return !asks_time(scenario);
    struct arena_mark mark = arena_mark(work->scratch);
    struct arena_mark kept = arena_mark(work->keep);
    struct chance_solver solver = solver_new(scenario, work);
    bool known = evaluate_priority_play(&solver, answer);
    arena_release(work->keep, kept);
    arena_release(work->scratch, mark);
    return known;
}

/* An exact pass runs as soon as the work allows it. Until then, hits are rounded to a coarser
 * unit: down for a policy, and up for a bound.
 *
 * A large graph with cycles, such as a beam's, gives a policy in three steps:
 * 1. Value iteration over interpolated HP solves it roughly, and a forward pass finds how often
 *    fights take each edge.
 * 2. The busiest nodes are kept, each with its way into the best rotation.
 * 3. Layers of HP solve that small graph.
 * Only the last step is trusted. The others choose which graph it solves. */
#include "solve/special/chance/evaluate.h"

#include "solve/common/method.h"
#include "solve/special/chance/interpolation.h"
#include "solve/special/chance/potentials.h"
#include "solve/special/chance/subgraph.h"

#include <math.h>

enum {
    UNIT_GROWTH_MAX = 1024, /* at one try, since estimates of a pass that cannot run are rough */
    LONG_FIGHT_HITS = 200,  /* past this the tail closes sooner than the layers end */
    POTENTIALS_WORK = 4000, /* per node, before a cyclic pass reaches its first layer */
    /* How many rounds of work an exact pass may take; more if nothing else is left to try. */
    PATIENCE = 2,
    LAST_PATIENCE = 24,
};

struct graph_evaluation {
    struct chance_solver *solver;
    const struct cast_graph *graph;
    unsigned evidence;
    wide finest;        /* the least unit that the limits on layers allow */
    int64_t exact_work; /* at that unit */
    bool fits;
};

static struct layer_pass pass_new(const struct graph_evaluation *evaluation,
                                  const struct hit_table *hits) {
    return (struct layer_pass){evaluation->graph, hits, evaluation->solver->work,
                               .asks_time = !kind_maximises(evaluation->solver->scenario->kind)};
}

static int64_t estimate(const struct graph_evaluation *evaluation, wide unit, bool *fits) {
    struct chance_solver *solver = evaluation->solver;
    struct arena_mark mark = arena_mark(solver->work->scratch);
    struct hit_table hits;
    int64_t work = ANY_WORK;
    *fits = hits_in_layers(solver->scenario, &solver->survey, unit, false, solver->work, &hits);
    struct layer_pass pass = pass_new(evaluation, &hits);
    if (*fits)
        work = evaluation->graph->is_cyclic ? iteration_estimate(&pass, fits)
                                            : induction_estimate(&pass);
    arena_release(solver->work->scratch, mark);
    return work;
}

static void take_evidence(struct chance_solver *solver, const struct layer_pass *pass,
                          unsigned evidence) {
    if (evidence == (FOR_POLICY | FOR_BOUND) && pass->depth >= pass->hits->layers)
        solver->is_exhausted = true;
    if (evidence & FOR_BOUND)
        incumbent_tighten(&solver->incumbent, pass->low);
    if ((evidence & FOR_POLICY) && pass->high != NO_LIMIT &&
        incumbent_accept(&solver->incumbent, pass->high)) {
        arena_release(solver->work->keep, solver->before_policy);
        solver->policy = pass_policy(pass);
    }
}

/* An exact pass over uneven layers, if one takes no more than `limit`. */
static bool run_uneven(const struct graph_evaluation *evaluation, int64_t limit) {
    struct chance_solver *solver = evaluation->solver;
    struct work *work = solver->work;
    if (evaluation->evidence != (FOR_POLICY | FOR_BOUND) ||
        !method_is_on(work, "chance/uneven-layers"))
        return false;
    struct arena_mark mark = arena_mark(work->scratch);
    struct hit_table hits = {.unit = solver->survey.unit};
    struct layer_pass pass = pass_new(evaluation, &hits);
    int64_t outer = budget_open_slice(&work->budget, 4 * limit);
    bool ran = uneven_run(&pass, solver->scenario, &solver->survey, limit);
    budget_close_slice(&work->budget, outer);
    if (ran)
        take_evidence(solver, &pass, evaluation->evidence);
    arena_release(work->scratch, mark);
    return ran;
}

/* Hits rounded down give a policy, and hits rounded up a bound. False if it gives neither. */
static bool run_pass(const struct graph_evaluation *evaluation, wide unit, unsigned evidence,
                     int64_t limit) {
    struct chance_solver *solver = evaluation->solver;
    struct work *work = solver->work;
    struct arena_mark mark = arena_mark(work->scratch);
    struct hit_table hits = {0};
    struct layer_pass pass = pass_new(evaluation, &hits);
    pass.wants_policy = evidence & FOR_POLICY;
    int64_t outer = budget_open_slice(&work->budget, limit);
    bool ran =
        hits_in_layers(solver->scenario, &solver->survey, unit, evidence == FOR_BOUND, work,
                       &hits) &&
        (evaluation->graph->is_cyclic ? iteration_run(&pass, solver->scenario->player.skill_count)
                                      : induction_run(&pass));
    budget_close_slice(&work->budget, outer);
    if (ran)
        take_evidence(solver, &pass, evidence);
    arena_release(work->scratch, mark);
    return ran;
}

static bool run_at(const struct graph_evaluation *evaluation, wide unit, int64_t limit) {
    if (unit == evaluation->solver->survey.unit)
        return run_pass(evaluation, unit, evaluation->evidence, limit);
    bool ran = false;
    for (unsigned side = FOR_POLICY; side <= FOR_BOUND; side++)
        if (evaluation->evidence & side)
            ran |= run_pass(evaluation, unit, side, limit);
    return ran;
}

/* A multiple of this keeps the totals of a range, and of its crits, evenly spaced. */
static wide even_unit(const struct chance_solver *solver) {
    wide unit = solver->survey.unit;
    for (int i = 0; i < 2 * solver->scenario->player.skill_count; i++) {
        const struct extras *extras = &solver->scenario->player.extras[i / 2];
        wide spacing =
            DECIMAL_ONE * (i % 2 && extras->crit > 0 ? extras->crit_damage : DECIMAL_ONE);
        if (extras->dice.count > 0 && unit < WIDE_MAX)
            unit = wide_mul(unit, spacing / wide_gcd(spacing, unit));
    }
    return unit;
}

static wide unit_from(const struct chance_solver *solver, wide least) {
    wide even = even_unit(solver);
    wide step = wide_max(1, even / 4 <= least ? even : solver->survey.unit);
    return wide_min(wide_mul(wide_div_up(least, step), step),
                    wide_max(solver->survey.hp, solver->survey.unit));
}

/* The least unit, near enough, whose pass takes no more than `work`. */
static wide unit_within(const struct graph_evaluation *evaluation, int64_t work) {
    const struct chance_solver *solver = evaluation->solver;
    wide unit = evaluation->finest;
    int64_t needed = evaluation->exact_work;
    bool fits = evaluation->fits;
    while ((needed > work || !fits) && unit < solver->survey.most / 4) {
        wide times = wide_min(wide_max(needed / work, 1) + 1, UNIT_GROWTH_MAX);
        unit = unit_from(solver, wide_min(wide_mul(unit, times), solver->survey.most / 4));
        needed = estimate(evaluation, unit, &fits);
    }
    return unit;
}

/* Rounding loses about a unit in each hit, and the tail a few hits in the whole fight. */
static bool is_worth_rounding(const struct graph_evaluation *evaluation, wide unit) {
    const struct chance_solver *solver = evaluation->solver;
    const struct incumbent *incumbent = &solver->incumbent;
    if (unit <= evaluation->finest)
        return false;
    double loss = (double)unit / solver->survey.weakest / 2;
    if (incumbent->has_plan &&
        loss * (double)incumbent->score > (double)(incumbent->score - incumbent->bound))
        return !evaluation->graph->is_cyclic;
    return !evaluation->graph->is_cyclic ||
           loss < 2 * (double)solver->survey.most / (double)solver->survey.hp;
}

static struct graph_evaluation evaluation_new(struct chance_solver *solver,
                                              const struct cast_graph *graph, unsigned evidence) {
    const struct hit_survey *survey = &solver->survey;
    wide needed = wide_div_up(graph->is_cyclic ? survey->most : survey->hp, HIT_LAYERS_MAX / 4);
    if (!method_is_on(solver->work, "chance/exact-hp"))
        needed = wide_max(needed, 2 * survey->unit);
    struct graph_evaluation evaluation = {
        solver, graph, evidence,
        .finest = needed <= survey->unit ? survey->unit : unit_from(solver, needed)};
    evaluation.exact_work = estimate(&evaluation, evaluation.finest, &evaluation.fits);
    return evaluation;
}

bool chance_is_long(const struct hit_survey *survey) {
    return survey->hp / survey->most > LONG_FIGHT_HITS;
}

/* Rounding to a unit this fine changes a mean time by about 0.2% at most. */
static wide fine_unit(const struct chance_solver *solver) {
    enum { LAYERS_IN_HIT = 256 };
    wide least = (wide)(solver->survey.weakest / LAYERS_IN_HIT);
    return least <= solver->survey.unit ? solver->survey.unit : unit_from(solver, least);
}

/* Solves as much of the graph as the work allows, the nodes with the most flow first. */
static void evaluate_busiest(struct chance_solver *solver, const struct cast_graph *graph,
                             const float *flows, int64_t work) {
    enum { LEAST_NODES = 100 };
    struct arena *scratch = solver->work->scratch;
    wide unit = fine_unit(solver);
    for (int nodes = graph->node_count / 4 + LEAST_NODES;; nodes = nodes * 2 / 3) {
        struct arena_mark mark = arena_mark(scratch);
        struct cast_graph part = subgraph_by_flow(scratch, graph, flows, nodes);
        struct graph_evaluation evaluation = {solver, &part, .evidence = FOR_POLICY};
        bool is_small = estimate(&evaluation, unit, &evaluation.fits) <= work && evaluation.fits;
        nodes = (int)wide_min(nodes, part.node_count);
        if (is_small)
            run_at(&evaluation, unit, 2 * work);
        else if (nodes < LEAST_NODES)
            chance_evaluate(solver, &part, FOR_POLICY, work, work);
        arena_release(scratch, mark);
        if (is_small || nodes < LEAST_NODES)
            return;
    }
}

bool chance_interpolate(struct chance_solver *solver, const struct cast_graph *graph,
                        unsigned evidence, int64_t work) {
    enum { LAYERS_IN_HIT_MAX = 1 << 17 };
    struct arena *scratch = solver->work->scratch;
    struct arena_mark mark = arena_mark(scratch);
    struct hit_table hits;
    struct potentials potentials;
    struct interpolation pass = {graph, &hits, solver->scenario->player.skill_count, solver->work,
                                 .flows = NULL};
    if (evidence == FOR_POLICY)
        pass.flows = ARENA_ZERO(scratch, float, graph->first[graph->node_count]);
    wide unit = fine_unit(solver);
    bool ran = solver->survey.most / unit < LAYERS_IN_HIT_MAX &&
               hits_in_layers(solver->scenario, &solver->survey, unit, true, solver->work, &hits) &&
               interpolation_run(&pass, work);
    if (ran && evidence == FOR_BOUND)
        incumbent_tighten(&solver->incumbent, (wide)fmin(pass.bound * (double)BILLION, 1e37));
    /* The potentials go unused, but finding them leaves the best rotation in the graph's hints. */
    if (ran && pass.flows &&
        potentials_find(&potentials, graph, &hits, pass.skill_count, solver->work))
        evaluate_busiest(solver, graph, pass.flows, work);
    arena_release(scratch, mark);
    return ran;
}

void chance_try_uneven(struct chance_solver *solver, const struct cast_graph *graph, int64_t work) {
    run_uneven(&(struct graph_evaluation){solver, graph, .evidence = FOR_POLICY | FOR_BOUND}, work);
}

int64_t chance_exact_work(struct chance_solver *solver, const struct cast_graph *graph) {
    struct graph_evaluation evaluation = evaluation_new(solver, graph, 0);
    return evaluation.fits ? evaluation.exact_work : ANY_WORK;
}

/* Runs an exact pass, if one takes few enough rounds of `work`. True if no other pass can help. */
static bool run_exact(struct graph_evaluation *evaluation, int64_t work, int patience) {
    bool is_dear = !evaluation->fits || evaluation->exact_work > work ||
                   evaluation->finest > evaluation->solver->survey.unit;
    if (is_dear && run_uneven(evaluation, PATIENCE * work))
        return true;
    if (!evaluation->fits || evaluation->exact_work > patience * work)
        return false;
    if (run_at(evaluation, evaluation->finest, INT64_MAX) || evaluation->graph->is_cyclic)
        return true;
    evaluation->fits = false;
    return false;
}

void chance_evaluate(struct chance_solver *solver, const struct cast_graph *graph,
                     unsigned evidence, int64_t least, int64_t most) {
    if (budget_over(&solver->work->budget))
        return;
    struct graph_evaluation evaluation = evaluation_new(solver, graph, evidence);
    bool rounds = method_is_on(solver->work, "chance/coarse-hp");
    bool has_tail = false;
    int patience = most == ANY_WORK ? LAST_PATIENCE : PATIENCE;
    wide last = 0;
    for (int64_t work = least; work <= most && chance_goes_on(solver); work *= 4) {
        if (run_exact(&evaluation, work, patience))
            return;
        wide unit = unit_within(&evaluation, work);
        bool is_coarse = rounds && is_worth_rounding(&evaluation, unit);
        if (graph->is_cyclic && !has_tail && (!is_coarse || work == least)) {
            /* Where rounding cannot help, the tail gets all the work that is left. */
            if (evaluation.fits && most == ANY_WORK && chance_is_long(&solver->survey)) {
                run_at(&evaluation, evaluation.finest, INT64_MAX);
                return;
            }
            run_at(&evaluation, evaluation.finest,
                   work + POTENTIALS_WORK * (int64_t)graph->node_count);
            has_tail = !evaluation.fits;
        }
        if (unit == last && !evaluation.fits && work > evaluation.exact_work)
            return;
        if (is_coarse && unit != last && !chance_is_done(solver))
            run_at(&evaluation, unit, 8 * work + POTENTIALS_WORK * (int64_t)graph->node_count);
        last = unit;
    }
}

bool chance_try_graph(struct chance_solver *solver, struct graph_shape shape, unsigned evidence,
                      int64_t least, int64_t most) {
    struct arena_mark mark = arena_mark(solver->work->scratch);
    struct cast_graph graph;
    shape.is_relaxation = evidence == FOR_BOUND;
    bool built = cast_graph_build(&graph, solver->scenario, &solver->survey, shape, solver->work);
    if (built)
        chance_evaluate(solver, &graph, graph.is_cut ? evidence & FOR_POLICY : evidence, least,
                        most);
    arena_release(solver->work->scratch, mark);
    return built;
}

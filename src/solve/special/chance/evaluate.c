#include "solve/special/chance/evaluate.h"

#include "solve/common/method.h"

#include <math.h>

enum {
    UNIT_GROWTH_MAX = 1024, /* at one try, since estimates of a pass that cannot run are rough */
    LONG_FIGHT_HITS = 200,  /* past this the tail closes sooner than the layers end */
    POTENTIALS_WORK = 4000, /* per node, before a cyclic pass reaches its first layer */
    /* How many rounds of work an exact pass may take; more if nothing else is left to try. */
    PATIENCE = 2,
    LAST_PATIENCE = 24,
};

struct evaluation {
    struct chance_solver *solver;
    const struct cast_graph *graph;
    unsigned evidence;
    wide finest;        /* the least unit that the limits on layers allow */
    int64_t exact_work; /* at that unit */
    bool fits;
};

static struct layer_pass pass_new(const struct evaluation *evaluation,
                                  const struct hit_table *hits) {
    return (struct layer_pass){evaluation->graph, hits, evaluation->solver->work,
                               .asks_time = !kind_maximises(evaluation->solver->scenario->kind)};
}

static int64_t estimate(const struct evaluation *evaluation, wide unit, bool *fits) {
    struct chance_solver *solver = evaluation->solver;
    struct arena_mark mark = arena_mark(solver->work->scratch);
    struct hit_table hits;
    int64_t work = INT64_MAX / 8;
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
static bool run_uneven(const struct evaluation *evaluation, int64_t limit) {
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
static bool run_pass(const struct evaluation *evaluation, wide unit, unsigned evidence,
                     int64_t limit) {
    struct chance_solver *solver = evaluation->solver;
    struct work *work = solver->work;
    struct arena_mark mark = arena_mark(work->scratch);
    struct hit_table hits;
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

static bool run_at(const struct evaluation *evaluation, wide unit, int64_t limit) {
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
static wide unit_within(const struct evaluation *evaluation, int64_t work) {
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
static bool is_worth_rounding(const struct evaluation *evaluation, wide unit) {
    const struct chance_solver *solver = evaluation->solver;
    const struct incumbent *incumbent = &solver->incumbent;
    double weakest = INFINITY;
    for (int i = 0; i < solver->scenario->player.skill_count; i++)
        if (solver->survey.skills[i].most > 0)
            weakest = fmin(weakest, solver->survey.skills[i].capped_mean);
    double loss = (double)unit / weakest / 2;
    if (incumbent->has_plan &&
        loss * (double)incumbent->score > (double)(incumbent->score - incumbent->bound))
        return !evaluation->graph->is_cyclic;
    return !evaluation->graph->is_cyclic ||
           loss < 2 * (double)solver->survey.most / (double)solver->survey.hp;
}

static struct evaluation evaluation_new(struct chance_solver *solver,
                                        const struct cast_graph *graph, unsigned evidence) {
    const struct hit_survey *survey = &solver->survey;
    wide needed = wide_div_up(graph->is_cyclic ? survey->most : survey->hp, HIT_LAYERS_MAX / 4);
    if (!method_is_on(solver->work, "chance/exact-hp"))
        needed = wide_max(needed, 2 * survey->unit);
    struct evaluation evaluation = {solver, graph, evidence,
                                    .finest = needed <= survey->unit ? survey->unit
                                                                     : unit_from(solver, needed)};
    evaluation.exact_work = estimate(&evaluation, evaluation.finest, &evaluation.fits);
    return evaluation;
}

static bool is_long(const struct hit_survey *survey) {
    return survey->hp / survey->most > LONG_FIGHT_HITS;
}

bool chance_is_easy(struct chance_solver *solver, const struct cast_graph *graph) {
    enum { FEW_NODES = 20000, EASY_WORK = 1500000000 };
    if (graph->node_count < FEW_NODES || (graph->is_cyclic && is_long(&solver->survey)))
        return true;
    struct evaluation evaluation = evaluation_new(solver, graph, 0);
    return evaluation.fits && evaluation.exact_work < EASY_WORK;
}

void chance_evaluate(struct chance_solver *solver, const struct cast_graph *graph,
                     unsigned evidence, int64_t least, int64_t most) {
    struct budget *budget = &solver->work->budget;
    if (budget_over(budget))
        return;
    struct evaluation evaluation = evaluation_new(solver, graph, evidence);
    bool rounds = method_is_on(solver->work, "chance/coarse-hp");
    bool has_tail = false;
    int patience = most == ANY_WORK ? LAST_PATIENCE : PATIENCE;
    wide last = 0;
    for (int64_t work = least; work <= most && !chance_is_done(solver) && !budget_over(budget);
         work *= 4) {
        bool is_dear = !evaluation.fits || evaluation.exact_work > work ||
                       evaluation.finest > solver->survey.unit;
        if (is_dear && run_uneven(&evaluation, PATIENCE * work))
            return;
        if (evaluation.fits && evaluation.exact_work <= patience * work) {
            if (run_at(&evaluation, evaluation.finest, INT64_MAX) || graph->is_cyclic)
                return;
            evaluation.fits = false;
        }
        wide unit = unit_within(&evaluation, work);
        bool is_coarse = rounds && unit > evaluation.finest && is_worth_rounding(&evaluation, unit);
        if (graph->is_cyclic && !has_tail && (!is_coarse || work == least)) {
            /* Where rounding cannot help, the tail gets all the work that is left. */
            if (evaluation.fits && most == ANY_WORK && is_long(&solver->survey)) {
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

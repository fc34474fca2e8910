#include "batch/answer.h"

#include "analysis/certify.h"
#include "analysis/unproven.h"
#include "rules/plan_text.h"
#include "solve/common/gap.h"
#include "solve/solve.h"

bool answer_find(const struct request *request, int share, const struct scenario *scenario,
                 decimal gap, struct work *work, struct result *result,
                 struct diagnostic *diagnostic) {
    budget_start(&work->budget, request->work / share, request->time_limit);
    *result = solve_within(scenario, gap, work);
    return certify(work->keep, work->scratch, scenario, result, diagnostic);
}

static void write_obstacle(struct text *text, struct arena *arena, const struct scenario *scenario,
                           const struct result *result) {
    struct shown amount = show(result->amount);
    const char *allowed = scenario->overkill == 0 ? "exactly hp" : "hp to hp + overkill";
    const char *advice = "; set overkill to any to allow more";
    switch (result->obstacle) {
    case OBSTACLE_NO_DAMAGE:
        text_add(text, "no hit damages ");
        text_add_span(text, scenario->target_count == 1
                                ? span_of("the target")
                                : target_name(arena, scenario, result->target));
        break;
    case OBSTACLE_USES:
        text_printf(text, "the skills' uses allow at most %s damage", amount.text);
        break;
    case OBSTACLE_POOL:
        text_printf(text, "the mana pool allows at most %s damage", amount.text);
        break;
    case OBSTACLE_FACTOR:
        text_printf(text, "every total is a multiple of %s, so none is %s%s", amount.text, allowed,
                    advice);
        break;
    case OBSTACLE_NO_TOTAL:
        text_printf(text, "no mix of casts deals %s%s", allowed, advice);
        break;
    case OBSTACLE_NO_SPLIT:
        text_add(text, "the casts that uses and mana allow cannot kill every target");
        break;
    case OBSTACLE_DEAD_END:
        text_add(text, "no order of the casts that the rules allow deals hp");
        break;
    case OBSTACLE_BAD_LUCK:
        text_add(text,
                 "with bad luck no play kills, so there is no mean time; odds gives the chance");
        break;
    case OBSTACLE_NO_WIN:
        text_add(text, "no play is sure to win in the end; duel gives the chance of one fight");
        break;
    case OBSTACLE_NONE:
    case OBSTACLE_TOO_LARGE:
    case OBSTACLE_TOO_LONG:
    case OBSTACLE_NO_SOLVER:
        break;
    }
}

/* A breakpoint's row must show the answer that its probe found. */
static decimal gap_of(const struct request *request) {
    return request->breakpoints && !request->estimate ? 0 : request->gap;
}

static bool is_within_gap(const struct worker *worker, const struct job *job,
                          const struct result *result) {
    return gap_accepts(gap_of(worker->batch->request), job->scenario.kind, result);
}

static void write_gap(struct text *text, decimal gap, enum kind kind) {
    text_printf(text, "proven within %s%s of the bound, as --gap allows", show(gap * 100).text,
                gap_is_in_points(kind) ? " points" : "%");
}

static bool has_breakpoint_note(const struct worker *worker) {
    return worker->breakpoint && worker->breakpoint->note.length != 0;
}

static struct span message_of(struct worker *worker, const struct job *job,
                              const struct outcome *outcome) {
    struct text *text = worker_start_cell(worker);
    if (outcome->status == STATUS_INFEASIBLE)
        write_obstacle(text, worker->work.keep, &job->scenario, &outcome->result);
    if (is_within_gap(worker, job, &outcome->result))
        write_gap(text, worker->batch->request->gap, job->scenario.kind);
    else if (!status_is_proven(outcome->status))
        unproven_write(text, unproven_find(&job->scenario, &outcome->result, &worker->work));
    if (outcome->result.unchecked)
        text_add(
            answer_next_clause(text),
            "the way to play is too large for a second check, so only the solver vouches for it");
    if (has_breakpoint_note(worker))
        text_add_span(answer_next_clause(text), worker->breakpoint->note);
    if (job->noted)
        diagnostic_write_message(answer_next_clause(text), &job->diagnostic);
    if (outcome->missed)
        expected_write_miss(answer_next_clause(text), &job->expected, job->scenario.kind,
                            &outcome->result);
    return worker_keep_cell(worker);
}

static bool find_result(struct worker *worker, struct job *job, struct result *result) {
    if (worker->breakpoint && worker->breakpoint->result) {
        *result = *worker->breakpoint->result;
        return true;
    }
    decimal gap = gap_of(worker->batch->request);
    return answer_find(worker->batch->request, 1, &job->scenario, gap, &worker->work, result,
                       &job->diagnostic);
}

static bool solve_job(struct worker *worker, struct job *job, struct outcome *outcome) {
    if (!find_result(worker, job, &outcome->result))
        return false;
    plan_write(worker_start_cell(worker), &job->scenario, &outcome->result.plan);
    outcome->plan = worker_keep_cell(worker);
    /* A result file must open again. */
    _Static_assert((int)PLAN_MIB_MAX <= CELL_MIB_MAX, "a plan fits in a cell");
    return outcome->plan.length >> 20 < PLAN_MIB_MAX ||
           fail(&job->diagnostic, "the plan is past the limit of %d MiB; use shorter names",
                PLAN_MIB_MAX);
}

struct outcome answer_job(struct worker *worker, struct job *job) {
    struct outcome outcome = {0};
    if (job->valid && !solve_job(worker, job, &outcome))
        job_fail(job);
    if (!job->valid)
        return (struct outcome){.status = STATUS_ERROR, .message = job_report_error(worker, job)};
    outcome.status = result_status(&outcome.result);
    outcome.missed = expected_is_missed(&job->expected, job->scenario.kind, &outcome.result);
    outcome.unproven =
        !status_is_proven(outcome.status) && !is_within_gap(worker, job, &outcome.result);
    worker->totals->unproven += outcome.unproven;
    worker->totals->failed += outcome.missed;
    if (outcome.status != STATUS_OPTIMAL || outcome.missed || job->noted ||
        outcome.result.unchecked || has_breakpoint_note(worker))
        outcome.message = message_of(worker, job, &outcome);
    if (outcome.missed) {
        expected_write_miss(worker_start_cell(worker), &job->expected, job->scenario.kind,
                            &outcome.result);
        job_complain(worker, job, COLUMN_EXPECTED, worker_keep_cell(worker));
    }
    return outcome;
}

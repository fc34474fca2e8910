/* solve, sweep, and the commands named after the kinds. */
#include "analysis/margins.h"
#include "batch/answer.h"
#include "cli/commands.h"

enum { RESULTS, MARGINS };

static void put_optional(struct worker *worker, struct job *job, int set, int index, bool present,
                         decimal value) {
    if (present)
        job_put_number(worker, job, set, index, value);
    else
        job_put(worker, job, set, index, (struct span){0});
}

static void put_margins(struct worker *worker, struct job *job, const struct result *result) {
    struct margins margins = {MARGIN_EMPTY, MARGIN_EMPTY, MARGIN_EMPTY};
    if (job->valid)
        margins = margins_find(&job->scenario, result, &worker->work);
    decimal values[] = {margins.hp_slack, margins.damage_needed, margins.naive};
    for (int i = 0; i < (int)(sizeof values / sizeof *values); i++)
        put_optional(worker, job, MARGINS, i, values[i] != MARGIN_EMPTY, values[i]);
}

static void solve_row(struct worker *worker, struct job *job) {
    struct outcome outcome = answer_job(worker, job);
    const struct result *result = &outcome.result;
    bool has_bound = outcome.status != STATUS_ERROR && outcome.status != STATUS_INFEASIBLE;
    job_put(worker, job, RESULTS, RESULT_STATUS, span_of(status_name(outcome.status)));
    put_optional(worker, job, RESULTS, RESULT_ANSWER, result->has_plan, result->answer);
    put_optional(worker, job, RESULTS, RESULT_BOUND, has_bound, result->bound);
    job_put(worker, job, RESULTS, RESULT_PLAN, outcome.plan);
    job_put(worker, job, RESULTS, RESULT_MESSAGE, outcome.message);
    if (worker->batch->request->margins)
        put_margins(worker, job, result);
    job_write_row(worker, job);
}

enum exit_status run_solve(const struct request *request) {
    struct action action = {
        .run = solve_row,
        .result_columns = {&answer_columns, request->margins ? &margin_columns : NULL}};
    return batch_run(request, &action);
}

enum exit_status run_sweep(const struct request *request) {
    struct diagnostic diagnostic;
    if (request->axis_count > 0)
        return run_solve(request);
    fail(&diagnostic, "sweep needs --vary COLUMN=FROM..TO:STEP or --vary COLUMN=A,B,C");
    return trouble(&diagnostic);
}

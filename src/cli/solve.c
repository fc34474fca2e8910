/* solve, sweep, and the commands named after the kinds. */
#include "cli/solve.h"

#include "analysis/fight_outcomes.h"
#include "analysis/margins.h"
#include "cli/commands.h"

enum { RESULTS, OUTCOMES, MARGINS };

static void put_optional(struct worker *worker, struct job *job, int set, int index, bool present,
                         decimal value) {
    if (present)
        job_put_number(worker, job, set, index, value);
    else
        job_put(worker, job, set, index, (struct span){0});
}

static bool shows_outcomes(const struct request *request) {
    return request->outcomes || (request_rules(request) & RULE_ENEMY);
}

static void put_outcomes(struct worker *worker, struct job *job, const struct result *result) {
    struct fight_outcomes outcomes = NO_FIGHT_OUTCOMES;
    if (job->valid)
        outcomes = fight_outcomes_find(worker->work.scratch, &job->scenario, result);
    decimal values[] = {outcomes.win_rate, outcomes.mean_time, outcomes.hp_left};
    for (int i = 0; i < (int)(sizeof values / sizeof *values); i++)
        put_optional(worker, job, OUTCOMES, i, values[i] != OUTCOME_EMPTY, values[i]);
}

static void count_probe(void *context) {
    struct worker *worker = context;
    worker->end_probe(worker);
}

/* Adds to the row's message which margins a limit has left empty. */
static void explain_margins(struct worker *worker, struct job *job, struct span message,
                            const struct margins *margins) {
    struct unproven why = margins->hp_slack_why;
    const char *which = "hp_slack is ";
    if (margins->damage_needed_why.limit != LIMIT_NONE)
        which = why.limit == LIMIT_NONE ? "damage_needed is " : "hp_slack and damage_needed are ";
    unproven_join(&why, margins->damage_needed_why);
    if (why.limit == LIMIT_NONE)
        return;
    struct text *text = worker_start_cell(worker);
    text_add_span(text, message);
    text_add(answer_next_clause(text), which);
    unproven_write(text, why);
    job_put(worker, job, RESULTS, RESULT_MESSAGE, worker_keep_cell(worker));
}

static void put_margins(struct worker *worker, struct job *job, const struct outcome *outcome) {
    struct margins margins = NO_MARGINS;
    if (job->valid)
        margins = margins_find(&job->scenario, &outcome->result, &worker->work,
                               &(struct probe_counter){count_probe, worker});
    decimal values[] = {margins.hp_slack, margins.damage_needed, margins.naive};
    for (int i = 0; i < (int)(sizeof values / sizeof *values); i++)
        put_optional(worker, job, MARGINS, i, values[i] != MARGIN_EMPTY, values[i]);
    explain_margins(worker, job, outcome->message, &margins);
}

void solve_write_row(struct worker *worker, struct job *job, const struct outcome *outcome) {
    const struct result *result = &outcome->result;
    bool has_bound = outcome->status != STATUS_ERROR && outcome->status != STATUS_INFEASIBLE;
    job_put(worker, job, RESULTS, RESULT_STATUS, span_of(status_name(outcome->status)));
    put_optional(worker, job, RESULTS, RESULT_ANSWER, result->has_plan, result->answer);
    put_optional(worker, job, RESULTS, RESULT_BOUND, has_bound, result->bound);
    job_put(worker, job, RESULTS, RESULT_PLAN, outcome->plan);
    job_put(worker, job, RESULTS, RESULT_MESSAGE, outcome->message);
    if (shows_outcomes(worker->batch->request))
        put_outcomes(worker, job, result);
    if (worker->batch->request->margins)
        put_margins(worker, job, outcome);
    job_write_row(worker, job);
}

static void solve_row(struct worker *worker, struct job *job) {
    struct outcome outcome = answer_job(worker, job);
    solve_write_row(worker, job, &outcome);
}

struct action solve_action(const struct request *request) {
    return (struct action){.run = solve_row,
                           .result_columns = {&answer_columns,
                                              shows_outcomes(request) ? &outcome_columns : NULL,
                                              request->margins ? &margin_columns : NULL}};
}

enum exit_status run_solve(const struct request *request) {
    struct action action = solve_action(request);
    return batch_run(request, &action);
}

enum exit_status run_sweep(const struct request *request) {
    struct diagnostic diagnostic;
    if (request->axis_count > 0)
        return run_solve(request);
    fail(&diagnostic, "sweep needs --vary COLUMN=FROM..TO:STEP or --vary COLUMN=A,B,C");
    return trouble(&diagnostic);
}

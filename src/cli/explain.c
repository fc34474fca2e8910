/* explain: shows each row's plan step by step. */
#include "view/terminal/explain.h"
#include "batch/own_plan.h"
#include "cli/commands.h"
#include "cli/solved_row.h"
#include "rules/duel/sample.h"
#include "sheet/atomic_file.h"

#include <stdlib.h>
#include <unistd.h>

struct explanation {
    struct span resource;
    bool may_colour; /* if the output is a terminal */
    bool begun;      /* only `collect` touches it */
};

static void start_explaining(void *context, struct arena *arena, const struct batch *batch) {
    struct explanation *explanation = context;
    explanation->resource = resource_name(arena, batch);
}

/* Hands over the row's text, as a span. */
static void explain_row(struct worker *worker, struct job *job) {
    const struct batch *batch = worker->batch;
    const struct explanation *explanation = batch->action->context;
    struct outcome outcome = answer_job(worker, job);
    struct solved_row solved = solved_row_of(worker, job, &outcome, explanation->resource);
    solved_row_add_profile(worker, &solved, SAMPLE_FIGHTS);
    struct own_plan own = job->valid ? own_plan_judge(worker, job) : (struct own_plan){0};
    struct attempt attempt = {own.plan, own.score, own.reason};
    if (own.state == OWN_PLAN_ILLEGAL) {
        attempt.plan = plan_prefix(worker->work.keep, &own.plan, own.legal_casts);
        worker->totals->failed += !solved.missed;
        job_complain(worker, job, COLUMN_PLAN, own.reason);
    }
    struct terminal terminal = {worker_start_cell(worker), worker->work.keep,
                                explanation->may_colour && batch->style.terminal};
    explain_write(&terminal, &solved, own.state == OWN_PLAN_NONE ? NULL : &attempt);
    struct span text = results_keep_span(worker->results, worker_keep_cell(worker));
    results_add(worker->results, &text, sizeof text);
}

/* An empty line stands between rows. */
static void join_rows(void *context, const void *value, struct text *out) {
    struct explanation *explanation = context;
    if (explanation->begun)
        text_add_char(out, '\n');
    text_add_span(out, *(const struct span *)value);
    explanation->begun = true;
}

enum exit_status run_explain(const struct request *request) {
    const char *no_colour = getenv("NO_COLOR");
    struct explanation explanation = {.may_colour = !(no_colour && *no_colour) &&
                                                    system_takes_escapes(STDOUT_FILENO)};
    struct action action = {.run = explain_row,
                            .context = &explanation,
                            .start = start_explaining,
                            .replays_plans = true,
                            .collect = join_rows};
    return batch_run(request, &action);
}

/* verify: replays each row's plan. */
#include "base/words.h"
#include "batch/own_plan.h"
#include "cli/commands.h"
#include "columns/number.h"

/* Whether the answer can be read as the score. gcsolve prints 7,451 even in a file whose other
 * numbers leave the decimal mark unsettled, so both marks are tried. */
static bool states_score(struct span answer, decimal score) {
    for (const char *mark = ".,"; *mark; mark++) {
        struct number number;
        if (number_read(answer, *mark, UNIT_NONE, &number) == NUMBER_OK && number.value == score)
            return true;
    }
    return false;
}

static void conclude(struct worker *worker, struct job *job, const char *verdict,
                     struct span reason) {
    job_put(worker, job, 0, VERDICT, span_of(verdict));
    job_put(worker, job, 0, VERDICT_REASON, reason);
    job_write_row(worker, job);
}

static void reject(struct worker *worker, struct job *job, const char *verdict, enum column column,
                   struct span reason) {
    job_complain(worker, job, column, reason);
    worker->totals->failed++;
    conclude(worker, job, verdict, reason);
}

static void verify_row(struct worker *worker, struct job *job) {
    job_put(worker, job, 0, VERDICT_SCORE, (struct span){0});
    if (!job->valid) {
        conclude(worker, job, trim(job->plan).length ? "illegal" : "",
                 job_report_error(worker, job));
        return;
    }
    struct own_plan own = own_plan_judge(worker, job);
    struct span answer = number_normalise(worker->work.keep, job->answer);
    enum kind kind = job->scenario.kind;
    bool scored =
        own.state == OWN_PLAN_LEGAL && (kind_scores_plans(kind) || kind_is_two_sided(kind));
    if (scored)
        job_put_number(worker, job, 0, VERDICT_SCORE, own.score);
    if (own.state == OWN_PLAN_ILLEGAL) {
        reject(worker, job, "illegal", COLUMN_PLAN, own.reason);
    } else if (scored && !number_is_blank(answer) && !states_score(answer, own.score)) {
        text_printf(worker_start_cell(worker), "the plan scores %s, but the answer is %s",
                    show(own.score).text, quote(answer).text);
        reject(worker, job, "mismatch", COLUMN_ANSWER, worker_keep_cell(worker));
    } else {
        conclude(worker, job, own.state == OWN_PLAN_LEGAL ? "ok" : "", own.reason);
    }
}

enum exit_status run_verify(const struct request *request) {
    struct action action = {
        .run = verify_row, .result_columns = {&verdict_columns}, .replays_plans = true};
    return batch_run(request, &action);
}

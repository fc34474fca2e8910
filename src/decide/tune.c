/* tune: the least and the greatest value on the last axis whose answer is the expected one. */
#include "decide/decide.h"

#include "analysis/estimate.h"
#include "analysis/threshold.h"
#include "analysis/unproven.h"
#include "batch/axis_trend.h"
#include "batch/in_place.h"
#include "batch/probe.h"

/* The most values that are tried one by one. */
enum { SCAN_MAX = 1000000 };

enum { LEAST, GREATEST, MESSAGE };
static const struct result_columns end_columns = {
    3, {{"least", true}, {"greatest", true}, {"message", false}}};

/* The best value known at one value of the axis. */
struct estimate {
    int64_t index;
    decimal answer;
};

struct walk {
    struct worker *worker;
    const struct task *task;
    const struct axis *axis;
    struct tuner tuner;
    struct tuning tuning;
    bool bisected, answer_rises;
    int64_t errors, first_error; /* of the values tried */
    struct diagnostic error;     /* of the first */
    int64_t estimates;           /* of the values tried */
    struct estimate least_estimated, greatest_estimated, last_estimated;
    struct expectation expected; /* at the last */
    struct estimate_gap gap;
    struct unproven why; /* some values could not be placed */
};

static void load(const struct walk *walk, int64_t index, struct job *job) {
    struct task task = task_at_index(walk->worker->batch, walk->task, index);
    arena_reset(walk->worker->work.keep);
    job_load(walk->worker, &task, job);
}

/* For a value that the whole effort has left open. */
static void place_by_estimate(struct walk *walk, int64_t index, const struct job *job,
                              struct result *result, struct sides *sides) {
    const struct worker *worker = walk->worker;
    if (!worker->batch->request->estimate ||
        !estimate_settle(worker->work.scratch, &job->scenario, result, &walk->gap)) {
        unproven_join(&walk->why, unproven_find(&job->scenario, result, &worker->work));
        return;
    }
    *sides = expected_sides(&job->expected, job->scenario.kind, result);
    struct estimate estimate = {index, result->answer};
    if (walk->estimates == 0 || index < walk->least_estimated.index)
        walk->least_estimated = estimate;
    if (walk->estimates == 0 || index > walk->greatest_estimated.index)
        walk->greatest_estimated = estimate;
    walk->last_estimated = estimate;
    walk->expected = job->expected;
    walk->estimates++;
}

/* An estimate takes a row's whole effort, so the chord method spares what it can. The slope is that
 * between the outermost estimates, which their noise sways least. */
static bool guess(void *context, bool of_top, wide *index) {
    const struct walk *walk = context;
    wide run = walk->greatest_estimated.index - walk->least_estimated.index;
    decimal rise = walk->greatest_estimated.answer - walk->least_estimated.answer;
    if (rise == 0 || (rise > 0) != walk->answer_rises || walk->expected.infeasible)
        return false;
    decimal miss =
        (of_top ? walk->expected.high : walk->expected.low) - walk->last_estimated.answer;
    wide distance = wide_mul(wide_max(miss, -miss), run) / wide_max(rise, -rise);
    distance = wide_min(distance, walk->axis->count);
    *index = walk->last_estimated.index + ((miss > 0) == (rise > 0) ? distance : -distance);
    return true;
}

/* A plan and a bound often settle a value long before they meet, and the first bound a far one. */
static bool place(void *context, int64_t index, struct sides *sides) {
    static const int shares[] = {GLANCE_SHARE * GLANCE_SHARE, GLANCE_SHARE, 1};
    struct walk *walk = context;
    struct worker *worker = walk->worker;
    struct job job;
    if (worker->results->text.failed)
        return false;
    load(walk, index, &job);
    for (size_t i = 0; i < sizeof shares / sizeof *shares && job.valid; i++) {
        struct result result;
        job.valid = probe_solve(worker, shares[i], &job.scenario, &result, &job.diagnostic);
        *sides = expected_sides(&job.expected, job.scenario.kind, &result);
        if (sides->least == sides->most)
            break;
        if (job.valid && shares[i] == 1)
            place_by_estimate(walk, index, &job, &result, sides);
    }
    if (!job.valid && !job.dropped && walk->errors++ == 0) {
        walk->first_error = index;
        walk->error = job.diagnostic;
    }
    return job.valid;
}

/* A range often starts or ends on a value that no row can have, such as 0. Leaves the job at the
 * first value that remains. */
static void trim_ends(struct walk *walk, struct job *job) {
    struct tuner *tuner = &walk->tuner;
    load(walk, tuner->last, job);
    if (!job->valid && tuner->last > tuner->first)
        tuner->last--;
    load(walk, tuner->first, job);
    if (!job->valid && tuner->last > tuner->first)
        load(walk, ++tuner->first, job);
}

/* False, with the job's diagnostic worded, if the values cannot be searched. */
static bool search(struct walk *walk, struct job *job) {
    struct tuner *tuner = &walk->tuner;
    bool maximises = job->valid && kind_maximises(job->scenario.kind);
    if (job->valid && !job->expected.given)
        return fail_in(&job->diagnostic, column_name(COLUMN_EXPECTED),
                       "tune needs the answer to aim at; give one such as 8..12");
    if (job->valid) {
        enum trend trend = axis_trend(walk->worker, walk->task, tuner->first, tuner->last);
        walk->answer_rises = (trend == TREND_HELPS) == maximises;
        walk->bisected =
            trend != TREND_UNKNOWN && tuning_bisect(tuner, walk->answer_rises, &walk->tuning);
    }
    if (walk->bisected)
        return true;
    bool too_many = walk->axis->count > SCAN_MAX;
    if (!too_many) {
        walk->errors = 0;
        walk->tuning = tuning_scan(tuner);
        if (walk->errors <= tuner->last - tuner->first)
            return true;
    }
    if (walk->errors == 0 && !job->valid && !job->dropped)
        return false;
    load(walk, walk->errors > 0 ? walk->first_error : tuner->first, job);
    if (walk->errors > 0) {
        job->diagnostic = walk->error;
        return false;
    }
    job->valid = true; /* so that the diagnostic gets the row's line */
    return fail(&job->diagnostic,
                "the answer need not move one way with %s, so each value must be tried, and the "
                "limit is %d; give a shorter range or a longer step",
                quote(walk->axis->label).text, SCAN_MAX);
}

static void add_value(struct text *text, const struct walk *walk, int64_t index) {
    text_add_span(text, walk->axis->label);
    text_printf(text, "=%s", axis_show(walk->axis, index).text);
}

static void write_miss(struct text *text, const struct walk *walk) {
    int64_t past = walk->tuning.first_past;
    text_add(text, "no value gives the expected answer");
    if (!walk->bisected)
        return;
    if (past > walk->tuner.first && past <= walk->tuner.last) {
        text_add(text, ": the answer jumps over it between ");
        add_value(text, walk, past - 1);
        text_add(text, " and ");
        add_value(text, walk, past);
        return;
    }
    bool all_past = past == walk->tuner.first;
    text_printf(text, ": the answer is too %s even at ",
                all_past == walk->answer_rises ? "high" : "low");
    add_value(text, walk, all_past ? past : walk->tuner.last);
}

/* The start of a clause on what rests on an estimate, or NULL if nothing does. */
static const char *what_is_estimated(const struct walk *walk) {
    const struct tuning *tuning = &walk->tuning;
    if (walk->estimates == 0)
        return NULL;
    if (tuning->least == TUNING_NONE)
        return "that is an estimate";
    int64_t from = walk->least_estimated.index;
    int64_t to = walk->greatest_estimated.index;
    bool least = from <= tuning->least;
    bool greatest = tuning->greatest >= 0 && to >= tuning->greatest;
    if (least)
        return greatest ? "least and greatest are estimates" : "least is an estimate";
    if (greatest)
        return "greatest is an estimate";
    bool hole = from <= tuning->hole && tuning->hole <= to;
    return hole ? "that is an estimate" : NULL;
}

static struct span message_of(const struct walk *walk) {
    const struct tuning *tuning = &walk->tuning;
    struct text *text = worker_start_cell(walk->worker);
    if (tuning->least == TUNING_NONE)
        write_miss(text, walk);
    if (tuning->least == TUNING_UNPROVEN || tuning->greatest == TUNING_UNPROVEN) {
        text_add(text, tuning->least == tuning->greatest  ? "least and greatest are "
                       : tuning->least == TUNING_UNPROVEN ? "least is "
                                                          : "greatest is ");
        unproven_write(text, walk->why);
        text_add(text, estimate_advice(walk->worker->batch->request->estimate));
    }
    if (tuning->hole != TUNING_NONE) {
        text_add(answer_next_clause(text), "the values that fit are not one run: ");
        add_value(text, walk, tuning->hole);
        text_add(text, " does not");
    }
    const char *estimated = what_is_estimated(walk);
    if (estimated) {
        text_add(answer_next_clause(text), estimated);
        estimate_write_gap(text, walk->gap);
    }
    if (walk->errors > 0) {
        text_printf(answer_next_clause(text),
                    "values that are errors were passed over (%s), first ",
                    show_whole(walk->errors).text);
        add_value(text, walk, walk->first_error);
        text_add(text, ": ");
        diagnostic_write_message(text, &walk->error);
    }
    return worker_keep_cell(walk->worker);
}

static void put_end(const struct walk *walk, struct job *job, int column, int64_t index) {
    if (index >= 0)
        job_put_scaled(walk->worker, job, 0, column, axis_value(walk->axis, index),
                       column_one(walk->axis->column));
    else
        job_put(walk->worker, job, 0, column, (struct span){0});
}

/* Columns that formulas compute are shown as they are at the least value that fits. */
static struct span conclude(const struct walk *walk, struct job *job) {
    struct worker *worker = walk->worker;
    const struct tuning *tuning = &walk->tuning;
    load(walk, tuning->least >= 0 ? tuning->least : walk->tuner.first, job);
    struct span message = message_of(walk);
    bool estimated = what_is_estimated(walk) != NULL;
    worker->totals->unproven +=
        estimated || tuning->least == TUNING_UNPROVEN || tuning->greatest == TUNING_UNPROVEN;
    if (tuning->least == TUNING_NONE && !estimated) {
        worker->totals->failed++;
        job_complain(worker, job, COLUMN_EXPECTED, message);
    }
    return message;
}

static void tune_task(struct worker *worker, const struct task *task) {
    const struct request *request = worker->batch->request;
    struct walk walk = {worker, task, &request->axes[request->axis_count - 1],
                        .tuning = {.least = TUNING_NONE, .greatest = TUNING_NONE}};
    walk.tuner = (struct tuner){place, &walk, 0, walk.axis->count - 1, guess};
    struct job job;
    struct span message;
    trim_ends(&walk, &job);
    bool dropped = job.dropped && !program_filters(&worker->batch->program, ON_LAST_AXIS, ~0U);
    worker->totals->dropped += dropped;
    worker->totals->jobs += !dropped;
    if (dropped) {
        in_place_check_job(worker, task, &job);
        return;
    }

    if (search(&walk, &job)) {
        message = conclude(&walk, &job);
    } else {
        if (job.valid)
            job_fail(&job);
        message = job_report_error(worker, &job);
    }
    in_place_check_job(worker, task, &job);
    put_end(&walk, &job, LEAST, walk.tuning.least);
    put_end(&walk, &job, GREATEST, walk.tuning.greatest);
    job_put(worker, &job, 0, MESSAGE, message);
    job_write_row(worker, &job);
}

enum exit_status tune_run(const struct request *request) {
    struct action action = {
        .walk = tune_task, .hides_last_axis = true, .result_columns = {&end_columns}};
    return batch_run(request, &action);
}

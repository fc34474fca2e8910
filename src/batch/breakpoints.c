/* Where the answer is monotone along the axis, two values with the same proven answer have no
 * breakpoint between them, so bisection finds b breakpoints among n values in about b * log(n)
 * solves. Elsewhere every value is solved. A breakpoint needs a proof on both of its sides,
 * or under --estimate a value. */
#include "batch/breakpoints.h"

#include "analysis/estimate.h"
#include "analysis/threshold.h"
#include "batch/answer.h"
#include "batch/axis_trend.h"

/* The answer at one value. */
struct probe {
    int64_t index;
    enum status status;
    decimal answer;
    const char *column; /* at fault, in an error */
    bool dropped;       /* by --where; its status is that of an error */
    bool estimated;     /* its status is then optimal */
    struct estimate_gap gap;
};

/* Of the axis. Empty if its ends are equal. */
struct stretch {
    int64_t from, to;
};

struct walk {
    struct worker *worker;
    const struct task *task;
    const struct axis *axis;
    void (*run)(struct worker *worker, const struct task *task);
    struct probe low; /* all up to it is done */
    /* Probes past `low`, the nearest last. Each is at most half as far as the one before. */
    struct probe ahead[64 + 1];
    int ahead_count;
    struct stretch unsure, estimated; /* they hold all such values */
    struct estimate_gap gap;
};

static struct probe probe_at(const struct walk *walk, int64_t index) {
    struct worker *worker = walk->worker;
    struct task task = task_at_index(worker->batch, walk->task, index);
    struct probe probe = {.index = index, .status = STATUS_ERROR};
    struct job job;
    struct result result;
    job_load(worker, &task, &job);
    if (job.valid && answer_find(worker->batch->request, 1, &job.scenario, &worker->work, &result,
                                 &job.diagnostic)) {
        probe.estimated = worker->batch->request->estimate &&
                          estimate_settle(worker->work.scratch, &job.scenario, &result, &probe.gap);
        probe.status = result_status(&result);
        probe.answer = result.has_plan ? result.answer : 0;
    } else if (!job.dropped) {
        probe.column = job.diagnostic.column;
    }
    probe.dropped = job.dropped;
    arena_reset(worker->work.keep);
    return probe;
}

static bool is_sure(struct probe probe) {
    return status_is_proven(probe.status) || probe.status == STATUS_ERROR;
}

static bool same_answer(struct probe a, struct probe b) {
    return a.status == b.status && a.answer == b.answer && a.column == b.column &&
           a.dropped == b.dropped;
}

static void keep(const struct walk *walk, int64_t index) {
    struct task task = task_at_index(walk->worker->batch, walk->task, index);
    walk->run(walk->worker, &task);
}

static void extend(struct stretch *stretch, struct probe low, struct probe high) {
    if (stretch->from == stretch->to)
        stretch->from = low.index;
    stretch->to = high.index;
}

/* Moves on to a probe before which nothing more will be solved. */
static void advance(struct walk *walk, struct probe high) {
    struct probe low = walk->low;
    if (low.estimated || high.estimated) {
        extend(&walk->estimated, low, high);
        estimate_gap_widen(&walk->gap, low.gap);
        estimate_gap_widen(&walk->gap, high.gap);
    }
    if (!is_sure(low) || !is_sure(high))
        extend(&walk->unsure, low, high);
    else if (!same_answer(low, high))
        keep(walk, high.index);
    walk->low = high;
}

/* Between two such probes, bisection has nothing to find. */
static bool are_alike(struct probe low, struct probe high) {
    return is_sure(low) ? same_answer(low, high) : !is_sure(high);
}

static bool probe_value(void *context, wide index, struct bracket *bracket) {
    struct walk *walk = context;
    struct probe probe = probe_at(walk, (int64_t)index);
    if (are_alike(walk->low, probe)) {
        advance(walk, probe);
        bracket->low = index;
    } else {
        walk->ahead[walk->ahead_count++] = probe;
        bracket->high = index;
    }
    return !walk->worker->results->text.failed;
}

/* Returns the text, for the rest of the line. */
static struct text *start_warning(const struct walk *walk, struct stretch stretch) {
    struct worker *worker = walk->worker;
    worker->totals->unproven++;
    diagnostic_start(worker->diagnostics, SEVERITY_ALWAYS, walk->task->sheet->name,
                     walk->task->record->line);
    text_printf(&worker->diagnostics->text,
                "some values of %s from %s to %s are not proven, so breakpoints there ",
                quote(walk->axis->label).text, axis_show(walk->axis, stretch.from).text,
                axis_show(walk->axis, stretch.to).text);
    return &worker->diagnostics->text;
}

static void warn_of_gaps(const struct walk *walk) {
    if (walk->unsure.from != walk->unsure.to)
        text_printf(start_warning(walk, walk->unsure), "may be missing%s\n",
                    estimate_advice(walk->worker->batch->request->estimate));
    if (walk->estimated.from != walk->estimated.to) {
        struct text *text = start_warning(walk, walk->estimated);
        text_add(text, "are estimates");
        estimate_write_gap(text, walk->gap);
        text_add_char(text, '\n');
    }
}

void breakpoints_walk(struct worker *worker, const struct task *task,
                      void (*run)(struct worker *worker, const struct task *task)) {
    const struct request *request = worker->batch->request;
    struct walk walk = {worker, task, &request->axes[request->axis_count - 1], .run = run};
    int64_t last = walk.axis->count - 1;
    keep(&walk, 0);
    if (last == 0)
        return;
    struct threshold_search search = {probe_value, &walk, .most = last,
                                      .linear = axis_trend(worker, task, 0, last) == TREND_UNKNOWN};
    walk.low = probe_at(&walk, 0);
    walk.ahead[walk.ahead_count++] = probe_at(&walk, last);
    while (walk.ahead_count > 0) {
        struct probe next = walk.ahead[walk.ahead_count - 1];
        struct bracket bracket = {walk.low.index, next.index};
        if ((search.linear || !are_alike(walk.low, next)) && !threshold_find(&search, &bracket))
            return;
        advance(&walk, walk.ahead[--walk.ahead_count]);
    }
    warn_of_gaps(&walk);
}

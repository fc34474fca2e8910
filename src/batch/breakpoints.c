/* Where the answer is monotone along the axis, two values with the same proven answer have no
 * breakpoint between them, so bisection finds b breakpoints among n values in about b * log(n)
 * solves. Elsewhere every value is solved. A breakpoint needs a proof on both of its sides. */
#include "batch/breakpoints.h"

#include "batch/answer.h"

/* The answer at one value. */
struct probe {
    int64_t index;
    enum status status;
    decimal answer;
    const char *column; /* at fault, in an error */
    bool monotone;
};

struct walk {
    struct worker *worker;
    struct task task;
    const struct axis *axis;
    void (*run)(struct worker *worker, const struct task *task);
    int64_t unsure_from, unsure_to; /* the stretch that holds unproven values; empty if equal */
};

static bool has_rising_chain(const struct scenario *scenario) {
    for (int i = 0; i < scenario->skill_count; i++)
        for (int hit = 1; hit < scenario->skills[i].hit_count; hit++)
            if (scenario->skills[i].hits[hit] > scenario->skills[i].hits[hit - 1])
                return true;
    return false;
}

/* More HP or less damage can help in two ways: it may meet an exact total, or keep a target alive
 * to carry a rising chain. Every other column only tightens or loosens the rules. */
static bool is_monotone(const struct scenario *scenario, enum column column) {
    bool changes_damage = column == COLUMN_DAMAGE || column == COLUMN_CHIP ||
                          column_specs[column].extent == PER_TARGET;
    return !changes_damage || (scenario->overkill == NO_LIMIT &&
                               (scenario->target_count == 1 || !has_rising_chain(scenario)));
}

static struct task task_at(const struct walk *walk, int64_t index) {
    struct task task = walk->task;
    task.point = task.point * walk->axis->count + index;
    return task;
}

static struct probe probe_at(const struct walk *walk, int64_t index) {
    struct worker *worker = walk->worker;
    struct task task = task_at(walk, index);
    struct probe probe = {.index = index, .status = STATUS_ERROR, .monotone = true};
    struct job job;
    struct result result;
    job_load(worker, &task, &job);
    if (job.valid)
        probe.monotone = is_monotone(&job.scenario, walk->axis->column);
    if (job.valid &&
        answer_find(worker->batch->request, &job.scenario, &worker->work, &result, &job.problem)) {
        probe.status = result_status(&result);
        probe.answer = result.has_plan ? result.answer : 0;
    } else {
        probe.column = job.problem.column;
    }
    arena_reset(worker->work.keep);
    return probe;
}

static bool is_sure(struct probe probe) {
    return status_is_proven(probe.status) || probe.status == STATUS_ERROR;
}

static bool same_answer(struct probe a, struct probe b) {
    return a.status == b.status && a.answer == b.answer && a.column == b.column;
}

static void keep(const struct walk *walk, int64_t index) {
    struct task task = task_at(walk, index);
    walk->run(walk->worker, &task);
}

/* Judges two probes between which nothing more will be solved. */
static void compare(struct walk *walk, struct probe low, struct probe high) {
    if (!is_sure(low) || !is_sure(high)) {
        walk->unsure_from = walk->unsure_from == walk->unsure_to ? low.index : walk->unsure_from;
        walk->unsure_to = high.index;
    } else if (!same_answer(low, high)) {
        keep(walk, high.index);
    }
}

static void bisect(struct walk *walk, struct probe low, struct probe high) {
    bool settled = is_sure(low) ? same_answer(low, high) : !is_sure(high);
    if (settled || high.index - low.index == 1) {
        compare(walk, low, high);
        return;
    }
    struct probe middle = probe_at(walk, low.index + (high.index - low.index) / 2);
    bisect(walk, low, middle);
    bisect(walk, middle, high);
}

static void warn_of_gap(const struct walk *walk) {
    struct worker *worker = walk->worker;
    worker->totals->unproven++;
    problem_write_start(worker->diagnostics, walk->task.sheet->name, walk->task.record->line);
    text_printf(worker->diagnostics,
                "some values of %s from %s to %s are not proven, so breakpoints "
                "there may be missing; a higher --effort may help\n",
                quote(walk->axis->label).text, show(axis_value(walk->axis, walk->unsure_from)).text,
                show(axis_value(walk->axis, walk->unsure_to)).text);
}

void breakpoints_walk(struct worker *worker, const struct task *task,
                      void (*run)(struct worker *worker, const struct task *task)) {
    const struct request *request = worker->batch->request;
    struct walk walk = {worker, *task, &request->axes[request->axis_count - 1], run, 0, 0};
    int64_t count = walk.axis->count;
    keep(&walk, 0);
    if (count == 1)
        return;
    struct probe first = probe_at(&walk, 0);
    struct probe last = probe_at(&walk, count - 1);
    if (!walk.axis->listed && first.monotone && last.monotone) {
        bisect(&walk, first, last);
    } else {
        for (struct probe low = first; low.index < last.index && !worker->out->failed;) {
            struct probe high = low.index + 1 == last.index ? last : probe_at(&walk, low.index + 1);
            compare(&walk, low, high);
            low = high;
        }
    }
    if (walk.unsure_from != walk.unsure_to)
        warn_of_gap(&walk);
}

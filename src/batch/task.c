#include "batch/task.h"

#include "batch/breakpoints.h"
#include "batch/in_place.h"
#include "import/warnings.h"

struct task task_at_index(const struct batch *batch, const struct task *task, int64_t index) {
    const struct request *request = batch->request;
    struct task moved = *task;
    moved.point = task->point * request->axes[request->axis_count - 1].count + index;
    return moved;
}

static void run_job(struct worker *worker, const struct task *task) {
    struct job job;
    job_load(worker, task, &job);
    in_place_check_job(worker, task, &job);
    layout_empty_stale(&worker->batch->layout, job.cells);
    worker->totals->dropped += job.dropped;
    worker->totals->jobs += !job.dropped;
    if (job.valid && job.loadout)
        worker->totals->skills_dropped += job.loadout->dropped;
    if (job.valid && job.scenario.player.extras)
        warn_of_idle_rules(&job.scenario, job.sheet->name, job.line, worker->diagnostics);
    if (!job.dropped)
        worker->batch->action->run(worker, &job);
    worker->end_job(worker);
}

void task_run(struct worker *worker, const struct task *task) {
    const struct batch *batch = worker->batch;
    if (batch->action->walk) {
        batch->action->walk(worker, task);
        worker->end_job(worker);
    } else if (batch->request->breakpoints) {
        breakpoints_walk(worker, task, run_job);
    } else {
        run_job(worker, task);
    }
}

/* What becomes of a task: one job, or a walk along the last axis of the sweep. */
#ifndef GCSOLVE_BATCH_TASK_H
#define GCSOLVE_BATCH_TASK_H

#include "batch/job.h"

/* Whether a task stands for all the values of the last axis. */
static inline bool batch_walks(const struct batch *batch) {
    return batch->action->walk || batch->request->breakpoints;
}

/* In a walk, the task at value number `index` of the last axis. */
struct task task_at_index(const struct batch *batch, const struct task *task, int64_t index);

/* Does all that the action wants done with a task from the source. */
void task_run(struct worker *worker, const struct task *task);

#endif

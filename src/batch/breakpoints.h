/* --breakpoints: of the values on a sweep's last axis, only the first and those at which the answer
 * changes become jobs. */
#ifndef GCSOLVE_BATCH_BREAKPOINTS_H
#define GCSOLVE_BATCH_BREAKPOINTS_H

#include "batch/job.h"

/* Walks the last axis at point `task->point` of the other axes, and passes each task to keep to
 * `run`, in order. */
void breakpoints_walk(struct worker *worker, const struct task *task,
                      void (*run)(struct worker *worker, const struct task *task));

#endif

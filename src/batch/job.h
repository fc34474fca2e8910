/* From a task to a job, and from a job to an output row. */
#ifndef GCSOLVE_BATCH_JOB_H
#define GCSOLVE_BATCH_JOB_H

#include "batch/batch.h"

/* Whether a task stands for all the values of the last axis. */
static inline bool batch_walks(const struct batch *batch) {
    return batch->action->walk || batch->request->breakpoints;
}

/* In a walk, the task at value number `index` of the last axis. */
struct task task_at_index(const struct batch *batch, const struct task *task, int64_t index);

/* The row of a table that gave a scenario's skill, for a loadout that has skills. A setting may
 * list more skills than a table of one, which then stands for each. */
static inline const struct member *loadout_member(const struct loadout *loadout, int skill) {
    return &loadout->skills[skill >= 0 && skill < loadout->skill_count ? skill : 0];
}

/* Applies the kit, the settings, the sweep and the formulas to the row, and reads the scenario. */
void job_load(struct worker *worker, const struct task *task, struct job *job);

/* Makes the job invalid, for a diagnostic that is already worded in it. */
void job_fail(struct job *job);

/* Counts an invalid job as failed and tells standard error. Returns the text for its cell. */
struct span job_report_error(struct worker *worker, const struct job *job);

/* Starts a line about the job on standard error, and returns the text to finish it in. */
struct text *job_start_diagnostic(struct worker *worker, const struct job *job);

/* Tells standard error, in one line, what is wrong with a column of a valid job. */
void job_complain(struct worker *worker, const struct job *job, enum column column,
                  struct span reason);

/* Fills column `index` of the action's result set number `set`. */
void job_put(const struct worker *worker, struct job *job, int set, int index, struct span cell);
void job_put_number(struct worker *worker, struct job *job, int set, int index, decimal value);
/* The number is `value` divided by `one`. */
void job_put_scaled(struct worker *worker, struct job *job, int set, int index, wide value,
                    wide one);

void job_write_row(struct worker *worker, const struct job *job);

#endif

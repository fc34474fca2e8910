/* A job's formulas: its --where, its kit's skills, and the columns that --let gives it. */
#ifndef GCSOLVE_BATCH_COMPUTE_H
#define GCSOLVE_BATCH_COMPUTE_H

#include "base/diagnostic_log.h"
#include "batch/batch.h"

/* The scope of a task's kit, row and point. It lives until the worker's arenas are emptied. */
struct scope compute_scope(struct worker *worker, const struct task *task, const decimal *point,
                           struct diagnostic *diagnostic);

/* Applies each --where that names no skill. False if the job is dropped or is in error. */
bool compute_filter(struct scope *scope, struct job *job);

/* Gives the job its loadout, and puts that in the fields that the command line has not set. */
bool compute_kit(struct worker *worker, struct scope *scope, const struct kit *kit, enum kind kind,
                 struct job *job, struct fields *fields);

/* Gives the job its enemy's rows of --enemy-skills. Their columns replace the row's own cells. */
bool compute_enemy(struct worker *worker, struct scope *scope, enum kind kind, struct job *job,
                   struct fields *fields);

/* Puts the computed columns in the fields and the output cells, and adds to `rounded`. */
bool compute_columns(struct worker *worker, struct scope *scope, enum kind kind, struct job *job,
                     struct fields *fields, column_mask *rounded);

/* Fails if the job's answer would rest on which way a result was rounded. */
bool compute_check_rounding(struct job *job, column_mask rounded);

/* Notes on what the formulas of a whole run have dropped and rounded. */
void compute_write_notes(const struct totals *totals, struct diagnostics *notes);

#endif

/* -o may replace a file that the run reads only with output that keeps its every row and cell.
 * What the options do not settle is checked as the rows pass. The output takes the file's place
 * only at the end, so a refusal at any point leaves the file as it was. */
#ifndef GCSOLVE_BATCH_IN_PLACE_H
#define GCSOLVE_BATCH_IN_PLACE_H

#include "batch/batch.h"

/* Before anything is written. `writes_rows_back` says that the output has the inputs' own rows. */
bool in_place_check_request(const struct request *request, bool writes_rows_back,
                            struct diagnostic *diagnostic);

/* The rest is for an input that the output will replace. */

/* Once its header is read, and the batch has its style. */
bool in_place_check_header(const struct batch *batch, const struct input *input,
                           struct diagnostic *diagnostic);

/* After each read. `dropped` says that --where has dropped a row. */
bool in_place_check_rows(const struct input *input, bool dropped, struct diagnostic *diagnostic);

/* Before the action fills its columns. A loss goes into the worker's totals and diagnostics. It
 * does nothing for a task from another input. */
void in_place_check_job(struct worker *worker, const struct task *task, const struct job *job);

#endif

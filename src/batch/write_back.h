/* The output cells that can only be written once the scenario is read: a list of which --vary has
 * changed one item, and a new list that must be spread over numbered columns. */
#ifndef GCSOLVE_BATCH_WRITE_BACK_H
#define GCSOLVE_BATCH_WRITE_BACK_H

#include "batch/batch.h"

/* `fields` are those that the job's scenario was read from. */
bool write_back(struct worker *worker, struct job *job, const struct field *fields);

#endif

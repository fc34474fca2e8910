/* Makes a written row read as the scenario that was solved. */
#ifndef GCSOLVE_BATCH_WRITE_BACK_H
#define GCSOLVE_BATCH_WRITE_BACK_H

#include "batch/batch.h"

/* Writes the cells that need the scenario: a list of which --vary has changed one item, and a new
 * list that must be spread over numbered columns. `fields` are those that the job's scenario was
 * read from. */
bool write_back(struct worker *worker, struct job *job, const struct fields *fields);

/* A file's decimal mark is told from all its cells, and a result file has other cells than its
 * input. So the numbers that would read differently there are spelt anew. */
void respell_row(struct worker *worker, struct job *job);

#endif

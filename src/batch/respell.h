/* A file's decimal mark is told from all its cells, and a result file has other cells than its
 * input. So the numbers that would read differently there are spelt anew. */
#ifndef GCSOLVE_BATCH_RESPELL_H
#define GCSOLVE_BATCH_RESPELL_H

#include "batch/batch.h"

void respell_row(struct worker *worker, struct job *job);

#endif

/* diff: the rows of two result files whose answers differ. */
#ifndef GCSOLVE_DECIDE_DIFF_H
#define GCSOLVE_DECIDE_DIFF_H

#include "batch/batch.h"

/* The request has two files. `fail_over` is a percentage, or NO_LIMIT for no guard. */
enum exit_status diff_run(const struct request *request, decimal fail_over);

#endif

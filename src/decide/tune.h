/* tune: the least and the greatest value on the last axis whose answer is the expected one. */
#ifndef GCSOLVE_DECIDE_TUNE_H
#define GCSOLVE_DECIDE_TUNE_H

#include "batch/batch.h"

/* The values of the last axis must rise. */
enum exit_status tune_run(const struct request *request);

#endif

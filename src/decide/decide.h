/* The commands that answer a question of design from many solved rows. */
#ifndef GCSOLVE_DECIDE_DECIDE_H
#define GCSOLVE_DECIDE_DECIDE_H

#include "batch/batch.h"

/* tune: the least and the greatest value on the last axis whose answer is the expected one.
 * The values of the last axis must rise. */
enum exit_status tune_run(const struct request *request);

/* usage: a row for each kit and skill, summed over all the scenarios. */
enum exit_status usage_run(const struct request *request);

/* diff: the rows of two result files whose answers differ.
 * The request has two files. `fail_over` is a percentage, or NO_LIMIT for no guard. */
enum exit_status diff_run(const struct request *request, decimal fail_over);

#endif

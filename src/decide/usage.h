/* usage: a row for each kit and skill, summed over all the scenarios. */
#ifndef GCSOLVE_DECIDE_USAGE_H
#define GCSOLVE_DECIDE_USAGE_H

#include "batch/batch.h"

enum exit_status usage_run(const struct request *request);

#endif

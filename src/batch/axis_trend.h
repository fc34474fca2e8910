/* Whether a walk may bisect the last axis. */
#ifndef GCSOLVE_BATCH_AXIS_TREND_H
#define GCSOLVE_BATCH_AXIS_TREND_H

#include "analysis/trend.h"
#include "batch/job.h"

/* What a higher value on the axis does, between values number `first` and `last`. An end that is an
 * error says nothing against a trend. It empties the worker's arenas. */
enum trend axis_trend(struct worker *worker, const struct task *task, int64_t first, int64_t last);

#endif

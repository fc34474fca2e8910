/* The worker threads, and the order of their output. */
#ifndef GCSOLVE_BATCH_POOL_H
#define GCSOLVE_BATCH_POOL_H

#include "batch/sink.h"
#include "batch/source.h"

/* Runs every task of the source, on the request's number of threads, of which the caller's is one.
 * False if the run failed; the reason has been reported. */
bool pool_run(const struct batch *batch, struct source *source, struct sink *sink);

#endif

/* The solves that a search makes on its way to a figure: those of tune, usage and --breakpoints. */
#ifndef GCSOLVE_BATCH_PROBE_H
#define GCSOLVE_BATCH_PROBE_H

#include "batch/answer.h"

/* As answer_find, and counted in the progress line. A search needs proofs unless it estimates, so
 * only then does --gap end a probe. */
static inline bool probe_solve(struct worker *worker, int share, const struct scenario *scenario,
                               struct result *result, struct diagnostic *diagnostic) {
    const struct request *request = worker->batch->request;
    decimal gap = request->estimate ? request->gap : 0;
    bool is_found = answer_find(request, share, scenario, gap, &worker->work, result, diagnostic);
    worker->end_probe(worker);
    return is_found;
}

#endif

/* What comes before the first row: the tables, the formulas, the kits and the output's columns. */
#ifndef GCSOLVE_BATCH_PREPARE_H
#define GCSOLVE_BATCH_PREPARE_H

#include "batch/sink.h"
#include "batch/source.h"

/* All that a run holds, so that it can be let go of after a failure at any point. */
struct run {
    struct batch batch;
    struct request request; /* the caller's, but for an input that only the formulas ask for */
    struct arena arena, scratch;
    jmp_buf escape;
    struct source source;
    struct sink sink;
    struct results out; /* about the tables of skills and kits */
    struct diagnostics notes;
    struct totals totals; /* their bad rows */
    bool table_is_broken; /* the run goes on only to list its faults */
    struct text draft;
    struct diagnostic diagnostic;
};

/* Leaves the source and the sink open. `run` is zeroed but for its request, action and arenas. */
bool run_prepare(struct run *run);

#endif

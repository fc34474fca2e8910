/* What the programs that take CLASS ROWS SEED share. Each defines `run`, and gets its main here. */
#ifndef GCSOLVE_BENCH_SAMPLE_H
#define GCSOLVE_BENCH_SAMPLE_H

#include "classes/classes.h"
#include "rules/result.h"
#include "solve/common/work.h"

struct sample {
    const struct row_class *row_class;
    int64_t rows;
    uint64_t seed;
    int64_t effort;      /* the work that a row may take */
    struct arena *arena; /* holds the scenarios */
    struct work work;
};

/* False after it has said what went wrong. */
bool run(struct sample *sample);

static inline struct scenario sample_row(const struct sample *sample, int64_t row) {
    return class_row(sample->row_class, sample->arena, sample->seed, row);
}

/* The plan lives until the next call. */
struct result sample_solve(struct sample *sample, const struct scenario *scenario);

/* The distance from the answer to the bound, as a share of the answer, or for odds of
 * certainty; 1 with no plan. */
double sample_gap(enum kind kind, const struct result *result);

/* This process's CPU time, in seconds. */
double cpu_seconds(void);

#endif

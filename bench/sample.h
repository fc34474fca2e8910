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
    struct arena *arena; /* holds the scenarios */
    struct work work;
};

/* False after it has said what went wrong. */
bool run(struct sample *sample);

static inline struct scenario sample_row(const struct sample *sample, int64_t row) {
    return class_row(sample->row_class, sample->arena, sample->seed, row);
}

/* Solves at the default effort. The plan lives until the next call. */
struct result sample_solve(struct sample *sample, const struct scenario *scenario);

/* This process's CPU time, in seconds. */
double cpu_seconds(void);

#endif

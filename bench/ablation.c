/* ablation CLASS ROWS SEED: solves the rows with every method on, and then without each method that
 * ran. It prints a line for each of those:
 *
 *     method class rows proven proven-without mean-gap mean-gap-without cpu-ratio
 *
 * A pass ends early once it has spent the effort of a few rows, so that a hard class takes no
 * longer than an easy one. Both sides of a line are over the same rows. */
#include "sample.h"
#include "solve/common/method.h"

#include <stdio.h>

/* The work of the first pass, and of each other, in rows that use all their effort. */
enum { FIRST_PASS_ROWS = 4, PASS_ROWS = 6 };

struct totals {
    int proven;
    double gap, seconds;
};

/* Fills `totals[n]` for the first n rows. Returns how many it solved. */
static int run_pass(struct sample *sample, int64_t rows, int64_t quota, struct totals *totals) {
    int row = 0;
    for (totals[0] = (struct totals){0}; row < rows && quota > 0; row++) {
        struct arena_mark mark = arena_mark(sample->arena);
        struct scenario scenario = sample_row(sample, row + 1);
        double start = cpu_seconds();
        struct result result = sample_solve(sample, &scenario);
        totals[row + 1] =
            (struct totals){.proven = totals[row].proven + status_is_proven(result_status(&result)),
                            .gap = totals[row].gap + sample_gap(scenario.kind, &result),
                            .seconds = totals[row].seconds + cpu_seconds() - start};
        quota -= sample->work.budget.spent;
        arena_release(sample->arena, mark);
    }
    return row;
}

bool run(struct sample *sample) {
    struct totals *with = ARENA_NEW(sample->arena, struct totals, sample->rows + 1);
    struct totals *without = ARENA_NEW(sample->arena, struct totals, sample->rows + 1);
    struct method_table *table = ARENA_ZERO(sample->arena, struct method_table, 1);
    sample->work.methods = table;
    int first_rows = run_pass(sample, sample->rows, FIRST_PASS_ROWS * sample->effort, with);
    for (int i = 0, count = table->count; i < count; i++) {
        struct method *method = &table->methods[i];
        method->off = true;
        int rows = run_pass(sample, first_rows, PASS_ROWS * sample->effort, without);
        method->off = false;
        if (rows > 0)
            printf("%s %s %d %d %d %.6f %.6f %.3f\n", method->name, sample->row_class->name, rows,
                   with[rows].proven, without[rows].proven, with[rows].gap / rows,
                   without[rows].gap / rows, without[rows].seconds / with[rows].seconds);
    }
    return true;
}

/* ablation CLASS ROWS SEED: solves the rows with every method on, and then without each method that
 * ran, or each that the variable METHODS names. It prints a line for each of those:
 *
 *     method class rows proven proven-without mean-gap mean-gap-without cpu-ratio
 *
 * A pass ends early once it has spent the effort of about a dozen rows, so that a hard class takes
 * no longer than an easy one. Both sides of a line are over the same rows. */
#include "sample.h"
#include "solve/common/method.h"

#include <stdio.h>
#include <stdlib.h>

/* The work of the first pass, and of each other, in rows that use all their effort. At a quarter of
 * the default effort, they keep the passes of parts/ablation.sh within about seven minutes. */
enum { FIRST_PASS_ROWS = 12, PASS_ROWS = 16 };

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

/* The first pass, with every method on. */
struct baseline {
    struct totals *totals;
    int rows;
};

static void print_without(struct sample *sample, const struct baseline *baseline,
                          struct method *method) {
    struct totals *without = ARENA_NEW(sample->arena, struct totals, baseline->rows + 1);
    method->off = true;
    int rows = run_pass(sample, baseline->rows, PASS_ROWS * sample->effort, without);
    method->off = false;
    const struct totals *with = &baseline->totals[rows];
    printf("%s %s %d %d %d %.6f %.6f %.3f\n", method->name, sample->row_class->name, rows,
           with->proven, without[rows].proven, with->gap / rows, without[rows].gap / rows,
           without[rows].seconds / with->seconds);
}

/* The same for each of `names`. False if one is not among the first `ran` methods of the table. */
static bool print_named(struct sample *sample, const struct baseline *baseline, int ran,
                        const char *names) {
    struct method_table *table = sample->work.methods;
    char *copy = ARENA_COPY(sample->arena, char, names, strlen(names) + 1);
    for (const char *name = strtok(copy, " "); name; name = strtok(NULL, " ")) {
        struct method *method = method_find(table, name);
        if (method >= table->methods + ran) {
            fprintf(stderr, "ablation: no row of %s reaches %s\n", sample->row_class->name, name);
            return false;
        }
        print_without(sample, baseline, method);
    }
    return true;
}

bool run(struct sample *sample) {
    struct method_table *table = ARENA_ZERO(sample->arena, struct method_table, 1);
    sample->work.methods = table;
    struct baseline baseline = {.totals =
                                    ARENA_NEW(sample->arena, struct totals, sample->rows + 1)};
    baseline.rows =
        run_pass(sample, sample->rows, FIRST_PASS_ROWS * sample->effort, baseline.totals);
    int ran = table->count;
    const char *names = getenv("METHODS");
    if (names && *names)
        return print_named(sample, &baseline, ran, names);
    for (int i = 0; i < ran; i++)
        print_without(sample, &baseline, &table->methods[i]);
    return true;
}

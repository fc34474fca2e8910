#include "sample.h"

#include "solve/solve.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

struct result sample_solve(struct sample *sample, const struct scenario *scenario) {
    arena_reset(sample->work.keep);
    arena_reset(sample->work.scratch);
    budget_start(&sample->work.budget, sample->effort, 0);
    return solve(scenario, &sample->work);
}

double sample_gap(enum kind kind, const struct result *result) {
    if (status_is_proven(result_status(result)))
        return 0;
    if (!result->has_plan || (result->answer == 0 && kind_objective(kind) != OBJECTIVE_ODDS))
        return 1;
    return fabs((double)(result->answer - result->bound)) /
           (double)(kind_objective(kind) == OBJECTIVE_ODDS ? DECIMAL_ONE : result->answer);
}

double cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static int usage(const char *program) {
    fprintf(stderr, "usage: %s CLASS ROWS SEED [PERCENT-OF-EFFORT]\n\nclasses:\n", program);
    for (int i = 0; class_at(i); i++)
        fprintf(stderr, "  %-18s %s\n", class_at(i)->name, class_at(i)->about);
    return 2;
}

/* Negative unless it is a whole number. */
static int64_t number_of(const char *text) {
    char *end;
    int64_t number = strtoll(text, &end, 10);
    return end == text || *end ? -1 : number;
}

int main(int argc, char **argv) {
    int64_t percent = argc == 5 ? number_of(argv[4]) : 100;
    if (argc < 4 || argc > 5 || !class_named(argv[1]) || number_of(argv[2]) < 0 ||
        number_of(argv[3]) < 0 || percent < 0 || percent > INT32_MAX)
        return usage(argv[0]);
    static jmp_buf escape;
    static struct arena rows = {.cap = WORK_MEMORY_CAP, .escape = &escape};
    static struct arena keep = {.cap = WORK_MEMORY_CAP, .escape = &escape};
    static struct arena scratch = {.cap = WORK_MEMORY_CAP, .escape = &escape};
    struct sample sample = {.row_class = class_named(argv[1]),
                            .rows = number_of(argv[2]),
                            .seed = (uint64_t)number_of(argv[3]),
                            .effort = BUDGET_PER_EFFORT / 100 * percent,
                            .arena = &rows,
                            .work = {.keep = &keep, .scratch = &scratch}};
    if (setjmp(escape) == 0) {
        if (!run(&sample))
            return 1;
        if (fflush(stdout) == 0 && !ferror(stdout))
            return 0;
    }
    perror(argv[0]);
    return 2;
}

/* An off switch and counters for each method, for the benchmark and the tests. A method is known by
 * a name such as "mana/dense-dp", and needs no other declaration. With any one method off, answers
 * and bounds may be weaker or slower, but must still be true. */
#ifndef GCSOLVE_SOLVE_COMMON_METHOD_H
#define GCSOLVE_SOLVE_COMMON_METHOD_H

#include "solve/common/incumbent.h"
#include "solve/common/work.h"

enum { METHODS_MAX = 128 };

struct method {
    const char *name;
    bool off;
    int64_t runs;
    int64_t work;          /* includes that of the methods that it calls */
    int64_t plans, bounds; /* the runs that improved the incumbent's */
};

/* The methods that have been asked for, in that order. A zeroed struct is empty. */
struct method_table {
    struct method methods[METHODS_MAX];
    int count;
};

/* Adds the method if it is new. `name` must outlive the table. */
struct method *method_find(struct method_table *table, const char *name);

/* Counts a run, and returns the method; or NULL if it is off. */
struct method *method_count(struct method_table *table, const char *name);

/* The switch of a step within a method, such as a pruning rule. It counts only runs. */
static inline bool method_is_on(const struct work *work, const char *name) {
    return !work->methods || method_count(work->methods, name);
}

struct method_run {
    struct method *method; /* NULL if nothing is counted */
    const struct budget *budget;
    const struct incumbent *incumbent;
    int64_t spent; /* this and the next two: when the run began */
    wide score, bound;
};

bool method_begin_counted(struct method_run *run, const struct work *work,
                          const struct incumbent *incumbent, const char *name);
void method_end_counted(const struct method_run *run);

/* False if the method is off. Otherwise run it, and then call method_end. */
static inline bool method_begin(struct method_run *run, const struct work *work,
                                const struct incumbent *incumbent, const char *name) {
    run->method = NULL;
    return !work->methods || method_begin_counted(run, work, incumbent, name);
}

static inline void method_end(const struct method_run *run) {
    if (run->method)
        method_end_counted(run);
}

#endif

/* What a solver may use while it works on one row. */
#ifndef GCSOLVE_SOLVE_COMMON_WORK_H
#define GCSOLVE_SOLVE_COMMON_WORK_H

#include "base/arena.h"
#include "base/budget.h"
#include "base/decimal.h"

#include <assert.h>

/* The cap on `scratch`. With the row's other memory it keeps a worker within 256 MB. */
#define WORK_MEMORY_CAP ((size_t)192 << 20)

struct method_table;

struct work {
    struct arena *keep;    /* lives until the row is written: plans go here */
    struct arena *scratch; /* tables of a search; a method may mark and release it */
    struct budget budget;
    struct method_table *methods; /* switches and counters (method.h); NULL in the product */
    bool audits;                  /* set by the tests */
};

/* Whether the system has refused a table that was within the cap, since the arenas were reset.
 * Results are then still true, but may be weaker than on another machine. */
static inline bool work_lacked_memory(const struct work *work) {
    return work->scratch->starved || work->keep->starved;
}

/* An assertion that costs too much for the product. The condition must spend no work. */
#define AUDIT(work, condition) assert(!(work)->audits || (condition))

#endif

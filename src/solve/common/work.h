/* What a solver may use while it works on one row. */
#ifndef GCSOLVE_SOLVE_COMMON_WORK_H
#define GCSOLVE_SOLVE_COMMON_WORK_H

#include "base/arena.h"
#include "base/budget.h"

/* The cap on `scratch`. With the row's other memory it keeps a worker within 256 MB. */
#define WORK_MEMORY_CAP ((size_t)192 << 20)

struct work {
    struct arena *keep;    /* lives until the row is written: plans go here */
    struct arena *scratch; /* tables of a search; a method may mark and release it */
    struct budget budget;
};

#endif

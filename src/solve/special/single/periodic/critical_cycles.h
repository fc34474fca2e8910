/* The nodes at which a plan can repeat a best cycle. */
#ifndef GCSOLVE_SOLVE_SPECIAL_SINGLE_PERIODIC_CRITICAL_CYCLES_H
#define GCSOLVE_SOLVE_SPECIAL_SINGLE_PERIODIC_CRITICAL_CYCLES_H

#include "solve/special/single/periodic/max_cycle_ratio.h"

/* Losses are kept in 64 bits; this stands for it and any greater one. */
#define REDUCED_COST_MAX (INT64_C(1) << 62)

/* A way into a node. */
struct link {
    int from, skill;
};

/* Best cycles that share nodes make a family, whose nodes reach one another without loss. Each
 * family has one anchor, with a loop through it. All arrays are per node. */
struct critical_cycles {
    bool *in_component;
    int64_t *loop_ticks; /* 0 if it is no anchor */
    int64_t *approach;   /* the least loss on the way to a family */
    struct link *links;  /* potential backwards round each loop */
};

/* Finds them for a solved cycle, in work->scratch. False if a limit is reached. */
bool critical_cycles_find(struct critical_cycles *critical, const struct cycle *cycle,
                          struct work *work);

#endif

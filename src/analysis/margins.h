/* How close an answer is to a breakpoint, and what skilful play is worth. */
#ifndef GCSOLVE_ANALYSIS_MARGINS_H
#define GCSOLVE_ANALYSIS_MARGINS_H

#include "analysis/unproven.h"
#include "rules/result.h"
#include "rules/scenario.h"
#include "solve/common/work.h"

/* A margin that has no meaning here, or that the budget could not prove. */
#define MARGIN_EMPTY ((decimal)-1)

struct margins {
    decimal hp_slack;      /* the most HP that every target could gain with the same answer */
    decimal damage_needed; /* the least rise of all damage that improves it: percent, by 0.1 */
    decimal naive;         /* the answer of plain priority play */
    struct unproven hp_slack_why, damage_needed_why; /* the limit that left each empty, if any */
};

#define NO_MARGINS                                                                                 \
    ((struct margins){                                                                             \
        .hp_slack = MARGIN_EMPTY, .damage_needed = MARGIN_EMPTY, .naive = MARGIN_EMPTY})

/* Told of each probe. */
struct probe_counter {
    void (*count)(void *context);
    void *context;
};

/* `result` is what solve gave for the scenario. `counter` may be NULL. */
struct margins margins_find(const struct scenario *scenario, const struct result *result,
                            struct work *work, const struct probe_counter *counter);

#endif

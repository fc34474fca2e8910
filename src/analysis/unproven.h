/* Why a row is not proven: the limit that it met, and what would help. */
#ifndef GCSOLVE_ANALYSIS_UNPROVEN_H
#define GCSOLVE_ANALYSIS_UNPROVEN_H

#include "base/text.h"
#include "rules/result.h"
#include "rules/scenario.h"
#include "solve/common/work.h"

enum limit {
    LIMIT_SYSTEM_MEMORY,
    LIMIT_TIME,
    LIMIT_PRECISION,
    LIMIT_WORK,
    LIMIT_STATES, /* every method has ended, with work to spare */
};

struct unproven {
    enum limit limit;
    bool has_fine_times, has_fine_damage; /* rounder ones would make fewer states */
};

/* `work` must be as the solver left it. */
struct unproven unproven_find(const struct scenario *scenario, const struct result *result,
                              const struct work *work);

/* Starts with "not proven". */
void unproven_write(struct text *text, struct unproven why);

#endif

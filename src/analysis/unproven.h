/* Why a row or a probe is not proven: the limit that it met, and what would help. */
#ifndef GCSOLVE_ANALYSIS_UNPROVEN_H
#define GCSOLVE_ANALYSIS_UNPROVEN_H

#include "base/text.h"
#include "rules/result.h"
#include "rules/scenario.h"
#include "solve/common/work.h"

/* In rising order of how easily a user can lift them. */
enum limit {
    LIMIT_NONE, /* a probe may also fail by an error */
    LIMIT_PRECISION,
    LIMIT_STATES, /* every method has ended, with work to spare */
    LIMIT_WORK,
    LIMIT_TIME,
    LIMIT_SYSTEM_MEMORY,
};

struct unproven {
    enum limit limit;
    bool has_fine_times, has_fine_damage; /* rounder ones would make fewer states */
};

/* `work` must be as the solver left it. */
struct unproven unproven_find(const struct scenario *scenario, const struct result *result,
                              const struct work *work);

/* Of the limits that several probes met, keeps the one that is easiest to lift. */
static inline void unproven_join(struct unproven *why, struct unproven other) {
    if (other.limit > why->limit)
        *why = other;
}

/* What follows "not proven", such as " within the work limit". */
const char *unproven_limit(struct unproven why);

/* Adds a clause such as "; a higher --effort may help". */
void unproven_write_advice(struct text *text, struct unproven why);

/* Adds "not proven", the limit and the advice. */
void unproven_write(struct text *text, struct unproven why);

#endif

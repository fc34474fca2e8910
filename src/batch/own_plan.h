/* Judging the plan that a row brings with it. No solver is involved. */
#ifndef GCSOLVE_BATCH_OWN_PLAN_H
#define GCSOLVE_BATCH_OWN_PLAN_H

#include "batch/job.h"

enum own_plan_state {
    OWN_PLAN_NONE,    /* the row has none, or `reason` says why it cannot be judged */
    OWN_PLAN_LEGAL,   /* `plan` and `score` hold */
    OWN_PLAN_ILLEGAL, /* `reason` says why; `plan` is empty if it could not be read */
};

struct own_plan {
    enum own_plan_state state;
    struct plan plan;
    decimal score;
    wide legal_casts; /* of an illegal plan: the casts before the first at fault */
    struct span reason;
};

/* For a valid job. An empty plan counts as one if the row's answer is 0. */
struct own_plan own_plan_judge(struct worker *worker, const struct job *job);

#endif

/* What a skill does for a row: how much the best plan casts it, and what is lost without it. */
#ifndef GCSOLVE_DECIDE_SKILL_USE_H
#define GCSOLVE_DECIDE_SKILL_USE_H

#include "batch/answer.h"

/* Each is a sum over rows, or a count of them. */
struct skill_use {
    wide casts;
    decimal damage;
    decimal plan_damage; /* of all skills and the auto-attack; a row gives it to its first skill */
    decimal loss;        /* percent, over the rows that are `compared` */
    int64_t needed;      /* the answer is worse without the skill */
    int64_t compared;    /* both answers are proven, and have a ratio */
    int64_t impossible;  /* without the skill */
    int64_t from_zero;   /* worse, but by no percentage */
    int64_t need_unproven, loss_unproven; /* the first implies the second */
};

/* One for each skill of a valid job, which has been solved. They last as long as the job. */
struct skill_use *skill_uses_measure(struct worker *worker, const struct job *job,
                                     const struct result *result);

void skill_use_add(struct skill_use *sum, const struct skill_use *more);

#endif

/* Casts with their starts, and the plan that they make. */
#ifndef GCSOLVE_SOLVE_SEARCH_SCHEDULE_H
#define GCSOLVE_SOLVE_SEARCH_SCHEDULE_H

#include "rules/plan.h"
#include "solve/model/state.h"

struct timed_cast {
    int skill;
    int64_t start;
};

struct schedule {
    struct timed_cast *casts;
    int count;
};

/* The schedule must have started empty, and grown only by this. A copy of it stays true. */
void schedule_append(struct arena *arena, struct schedule *schedule, struct timed_cast cast);

/* The plan of a legal schedule, without any wait or, in a short one, any cast that changes nothing.
 * `score` is that of both. */
struct plan schedule_plan(struct arena *keep, struct arena *scratch,
                          const struct instance *instance, struct schedule schedule, wide score);

/* The casts and waits that its plan has at most. */
int schedule_steps(struct arena *scratch, const struct instance *instance,
                   struct schedule schedule);

#endif

/* The record of one fight, which rules/step.h writes and every view reads. Damage is in the fight's
 * unit, after defence, overkill included. Pools are 0 in a scenario without `mana`. */
#ifndef GCSOLVE_RULES_TRACE_H
#define GCSOLVE_RULES_TRACE_H

#include "base/decimal.h"
#include "rules/plan.h"

/* One cast or wait. A gap before a cast's start is time spent on timers, regen or `below`. */
struct trace_step {
    const struct plan_item *item;
    decimal start, end;
    decimal cost, damage; /* of the cast itself, without its ticks */
    decimal dealt, pool;  /* once it has ended */
};

/* An unbroken run of a buff, or one copy of a dot. It ends with the fight at the latest. */
struct trace_span {
    int skill;
    bool is_dot;
    decimal start, end;
};

/* The totals from a moment on. There is one wherever they change, but a wait or a cast that holds
 * more than TRACE_LEVELS_PER_STEP changes has only about that many; and past TRACE_LEVELS_MAX in
 * all, only those at its ends. */
struct trace_level {
    decimal time, dealt, pool;
};
enum { TRACE_LEVELS_PER_STEP = 64, TRACE_LEVELS_MAX = 100000 };

/* What a skill, or the auto, has done. */
struct trace_source {
    wide casts; /* or swings */
    wide ticks;
    decimal direct, over_time, spent;
    int dot_span, buff_span; /* its latest, counted from 1; 0 before the first */
};

enum trace_detail {
    TRACE_TOTALS,  /* no steps, spans or levels, so its size does not follow the fight's */
    TRACE_MOMENTS, /* all */
};

/* A fight up to its end, or to the last legal step. */
struct trace {
    struct arena *arena;
    enum trace_detail detail;
    struct trace_step *steps;
    struct trace_span *spans; /* by start */
    struct trace_level *levels;
    int step_count, span_count, level_count;
    struct trace_source *sources; /* per skill, and then the auto */
    decimal steps_end;            /* when the plan was over; ticks and autos may go on */
    decimal end, dealt;
};

struct trace *trace_new(struct arena *arena, int skill_count, enum trace_detail detail);

/* Each of these does nothing unless there is a trace, and it keeps moments. */

void trace_add_step(struct trace *trace, struct trace_step step);

/* Adds the level if a total has changed. */
void trace_add_level(struct trace *trace, struct trace_level level);

/* A dot cuts short the skill's copy before it. A buff that still runs is extended. */
void trace_add_span(struct trace *trace, struct trace_span span);

/* Whether it is worth stopping at each change of the totals. `trace` may be NULL. */
static inline bool trace_wants_levels(const struct trace *trace) {
    return trace && trace->detail == TRACE_MOMENTS && trace->level_count < TRACE_LEVELS_MAX;
}

void trace_finish(struct trace *trace, decimal end, decimal dealt);

#endif

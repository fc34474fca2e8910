/* Plays a plan cast by cast, under RULE_EFFECTS. It shares no code with the solvers. */
#ifndef GCSOLVE_RULES_SIMULATE_H
#define GCSOLVE_RULES_SIMULATE_H

#include "rules/replay.h"

/* One cast or wait. A gap before a cast's start is time spent on timers, regen or `below`. */
struct trace_step {
    const struct plan_item *item;
    decimal start, end;
    decimal cost, damage; /* of the cast itself, without its ticks */
    decimal dealt, pool;  /* once it has ended */
};

/* An unbroken stretch of a buff, or one copy of a dot. It ends with the fight at the latest. */
struct trace_span {
    int skill;
    bool is_dot;
    decimal start, end;
    decimal worth, damage; /* of a dot: each tick, and all that landed */
};

/* The totals from a moment on. There is one wherever they change, but a wait or a cast that holds
 * more than TRACE_LEVELS_PER_STEP changes has only about that many; and past TRACE_LEVELS_MAX in
 * all, only those at its ends. */
struct trace_level {
    decimal time, dealt, pool;
};
enum { TRACE_LEVELS_PER_STEP = 64, TRACE_LEVELS_MAX = 100000 };

/* What a skill, or the auto, has done. Damage is after defence, overkill included. */
struct trace_source {
    wide casts; /* or swings */
    wide ticks;
    decimal direct, over_time, spent;
};

/* A fight up to its end, or to the last legal step. Pools are 0 in a scenario without `mana`. */
struct trace {
    struct trace_step *steps;
    struct trace_span *spans; /* by start */
    struct trace_level *levels;
    int step_count, span_count, level_count;
    struct trace_source *sources; /* per skill, and then the auto */
    decimal end, dealt;
};

/* Judges a plan for a scenario that has `effects`. `trace` may be NULL; it lives in the arena. */
struct verdict simulate(struct arena *arena, const struct scenario *scenario,
                        const struct plan *plan, struct trace *trace);

/* replay_tally for such a plan. `tally` comes with its lists, as before any cast. */
bool simulate_tally(struct arena *arena, const struct scenario *scenario, const struct plan *plan,
                    struct tally *tally);

/* What a hit takes from a target, in any kind. WIDE_MAX stays so, unless the target is immune. */
decimal simulate_defence(const struct scenario *scenario, decimal damage, int target);

#endif

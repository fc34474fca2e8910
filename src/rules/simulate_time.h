/* The simulated fight, and what happens in it as time passes: regen, ticks and autos. */
#ifndef GCSOLVE_RULES_SIMULATE_TIME_H
#define GCSOLVE_RULES_SIMULATE_TIME_H

#include "rules/simulate.h"

/* What the casts of one skill have left behind. */
struct simulated_skill {
    decimal restocked; /* when the timer of the group that it leads has all its charges back */
    decimal buff_end;  /* -1 before the first cast */
    decimal dot_start, dot_end, dot_worth;
    int buff_span, dot_span; /* in the trace */
};

/* A fight at `now`, after that moment's regen, ticks and auto. Totals saturate. */
struct simulation {
    struct arena *arena;
    const struct scenario *scenario;
    decimal now, dealt, pool, gcd_end;
    int latest; /* the cast that combos see, or -1 */
    int steps;
    bool has_gcd;
    struct simulated_skill *skills;
    struct trace_source *sources;
    struct trace *trace; /* may be NULL */
};

static inline bool simulation_is_won(const struct simulation *fight) {
    return fight->dealt >= fight->scenario->targets[0].hp && kind_kills(fight->scenario->kind);
}

/* What `damage` from a skill, or from the auto after them, deals if it lands at `time`. */
decimal simulation_hit(const struct simulation *fight, int source, decimal damage, decimal time);

void simulation_credit(struct simulation *fight, decimal amount);

/* Lets time pass until `end`, or until the target dies. */
void simulation_run_until(struct simulation *fight, decimal end);

/* Lets time pass until `total` has been dealt. False, with all that remains of the dots and buffs
 * played out, if it never is. It may end past FIGHT_TIME_MAX. */
bool simulation_run_until_dealt(struct simulation *fight, decimal total);

/* Records the totals in the trace, if there is one and they have changed. */
void simulation_note_level(struct simulation *fight);

/* `items`, or a larger copy, with room for one more than `count`. */
void *simulation_make_room(struct arena *arena, void *items, int count, size_t size);

#endif

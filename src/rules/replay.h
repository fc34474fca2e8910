/* Plays a plan by the rules. It shares no code with the solvers, so it can catch their faults.
 * Its cost follows the plan as written, not the number of casts, unless it must go cast by cast. */
#ifndef GCSOLVE_RULES_REPLAY_H
#define GCSOLVE_RULES_REPLAY_H

#include "rules/plan.h"
#include "rules/simulate.h"

/* Where a fight stands after some casts. Totals saturate at WIDE_MAX. */
struct tally {
    wide casts;
    decimal time;          /* when the last cast ends; 0 where time does not count */
    decimal spent;         /* mana */
    wide *skill_casts;     /* per skill */
    decimal *skill_damage; /* per skill, after defence, overkill included */
    decimal *taken;        /* per target */
    decimal *last_hit;     /* per target; -1 before the first */
};

/* Whether the plan is played by rules/simulate.h, and so within the limits on a fight. */
bool replay_is_cast_by_cast(const struct scenario *scenario, const struct plan *plan);

/* The plan's skills and targets must be within the scenario's. */
struct verdict replay(struct arena *arena, const struct scenario *scenario,
                      const struct plan *plan);

/* Adds up a plan without judging it; with plan_prefix, this gives the state after any cast.
 * Hits past the end of a chain deal nothing. False if the plan is too intricate to time.
 * Cast by cast, it stops at a fault; without one, ticks and autos go on to the fight's end. */
bool replay_tally(struct arena *arena, const struct scenario *scenario, const struct plan *plan,
                  struct tally *tally);

/* The same for a typical fight, in which a cast takes its skill's item of `typical_hits` from the
 * target, whatever its defence. With NULL, this is replay_tally. */
bool replay_tally_typical(struct arena *arena, const struct scenario *scenario,
                          const decimal *typical_hits, const struct plan *plan,
                          struct tally *tally);

/* Like replay_tally_typical, and gives the trace of that same play in `trace`; or NULL there, if
 * the plan is not played cast by cast. */
bool replay_trace(struct arena *arena, const struct scenario *scenario, const decimal *typical_hits,
                  const struct plan *plan, struct tally *tally, const struct trace **trace);

#endif

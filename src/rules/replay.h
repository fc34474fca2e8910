/* Plays a plan by the rules. It shares no code with the solvers, so it can catch their faults.
 * Its cost follows the plan as written, not the number of casts, unless it must go cast by cast. */
#ifndef GCSOLVE_RULES_REPLAY_H
#define GCSOLVE_RULES_REPLAY_H

#include "rules/plan.h"
#include "rules/scenario.h"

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

enum fault {
    FAULT_NONE,
    FAULT_TOO_MANY_HITS, /* the step names more targets than the chain has hits */
    FAULT_SAME_TARGET,   /* the step names `target` twice */
    FAULT_DEAD_TARGET,   /* the step hits `target` when it is dead */
    FAULT_USES,          /* the step's skill has no use left */
    FAULT_MANA,          /* the step takes the cost to `amount`, past the pool */
    FAULT_LATE,          /* the step ends at `amount`, after the burst's time */
    FAULT_OVERKILL,      /* the step takes the damage to `amount`, past hp + overkill */
    FAULT_SURVIVOR,      /* the plan ends, and `target` has `amount` HP left */
    FAULT_COMBO,         /* the step does not follow the skill that its `after` names */
    FAULT_UNAFFORDABLE,  /* the step costs `amount`, which the resource never reaches */
    FAULT_HP_TOO_HIGH,   /* the HP left never falls to the `below` of the step's skill */
    FAULT_TOO_LONG,      /* the fight is past FIGHT_SECONDS_MAX or FIGHT_STEPS_MAX: no verdict */
    FAULT_TOO_LARGE,     /* a total is past DECIMAL_TOTAL_MAX: no verdict */
    FAULT_TOO_INTRICATE, /* timing the plan would take too long: no verdict */
};

struct verdict {
    enum fault fault;
    decimal score;                /* of a legal plan; 0 unless kind_scores_plans */
    wide cast;                    /* the first cast that breaks a rule, from 1; 0 if none does */
    const struct plan_item *step; /* that cast */
    int target;
    decimal amount;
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

#endif

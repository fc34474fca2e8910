/* The checker's step function: the rules of a fight, one cast at a time. It shares no code with the
 * solvers, so it can catch their faults. The replay of a plan, the check of a policy and its seeded
 * fights all make a cast in the same way, and know no rule themselves:
 *
 *     fight_earliest, fight_advance to then, fight_start, fight_advance to its end, fight_land
 *
 * A new per-skill rule goes into step.c, by what it decides:
 *
 *     whether and when a skill may start    fight_earliest
 *     what a cast uses up                   fight_start
 *     what a hit deals                      hit_of
 *     what a cast leaves behind             fight_land_hit
 *     what happens as time passes           move_to
 *
 * What it must remember goes into struct skill_state and, if kinds with chance read it, into
 * fight_save and fight_load. */
#ifndef GCSOLVE_RULES_STEP_H
#define GCSOLVE_RULES_STEP_H

#include "rules/scenario.h"
#include "rules/trace.h"

/* Why a plan or a cast is refused. The names in backquotes are those of struct verdict. */
enum fault {
    FAULT_NONE,
    FAULT_TOO_MANY_HITS,   /* the step names more targets than the chain has hits */
    FAULT_SAME_TARGET,     /* the step names `target` twice */
    FAULT_DEAD_TARGET,     /* the step hits `target` when it is dead */
    FAULT_USES,            /* the step's skill has no use left */
    FAULT_MANA,            /* the step takes the cost to `amount`, past the pool */
    FAULT_LATE,            /* the step ends at `amount`, after the burst's time */
    FAULT_OVERKILL,        /* the step takes the damage to `amount`, past hp + overkill */
    FAULT_SURVIVOR,        /* the plan ends, and `target` has `amount` HP left */
    FAULT_COMBO,           /* the step does not follow the skill that its `after` names */
    FAULT_UNAFFORDABLE,    /* the step costs `amount`, which the resource never reaches */
    FAULT_HP_TOO_HIGH,     /* the HP left never falls to the `below` of the step's skill */
    FAULT_OWN_HP_TOO_HIGH, /* nor the player's to its `own_below` */
    FAULT_PLAYER_DIES,     /* the player dies at `amount`, in a race */
    FAULT_LEFT_TO_CHANCE,  /* both sides act, and there is chance: no verdict */
    FAULT_TOO_LONG,        /* the fight is past FIGHT_SECONDS_MAX or FIGHT_STEPS_MAX: no verdict */
    FAULT_TOO_LARGE,       /* a total is past DECIMAL_TOTAL_MAX: no verdict */
    FAULT_TOO_INTRICATE,   /* timing the plan would take too long: no verdict */
};

/* A fight's unit of damage is a millionth of an HP, divided by one of these. */
#define SCALE_ROUNDED ((wide)1)                 /* each product is rounded to six places */
#define SCALE_EXACT (DECIMAL_ONE * DECIMAL_ONE) /* room for a crit and a resistance, unrounded */

/* What chance has made of a cast. All zero is a plain hit with the lowest roll. */
struct cast_outcome {
    bool misses, is_critical;
    int64_t roll; /* the dice's total, counted from the lowest */
};

/* The effect of a skill's latest cast. */
struct running_effect {
    int skill;          /* the first of those that share it */
    decimal start, end; /* it still holds at `end`, which may be NO_LIMIT */
    /* Of one stack of its dot, fixed when it took hold. Where both sides act, defence can change,
     * and so is not yet taken off. */
    wide tick_damage;
    wide stacks;
};

struct skill_state {
    decimal restocked; /* when the timer of the group that it leads has all its charges back */
    wide casts;        /* counted only while `uses` or a rising cost depends on it */
};

struct fighter_state {
    const struct fighter *fighter;
    bool has_gcd;
    int latest; /* the cast that combos see, or NO_SKILL */
    decimal pool, gcd_end;
    wide dealt; /* the HP that the other side lacks */
    struct skill_state *skills;
    struct running_effect *effects; /* those that it cast and that still run, by skill */
    int effect_count;
};

static inline const struct effect *running_parts(const struct fighter_state *caster,
                                                 const struct running_effect *running) {
    return &caster->fighter->extras[running->skill].effect;
}

/* A fight at `now`, after that moment's regen, ticks and auto. Totals saturate. */
struct fight {
    const struct scenario *scenario;
    wide scale;
    wide target_hp; /* at the start, in the fight's unit; NO_LIMIT if it never dies */
    decimal now;
    struct fighter_state player, enemy; /* the second, only where both sides act */
    struct trace *trace;                /* may be NULL */
};

/* A fight at time 0. The scenario's kind must read RULES_OPTIONAL. */
struct fight fight_new(struct arena *arena, const struct scenario *scenario, wide scale,
                       struct trace *trace);

/* Goes back to time 0. */
void fight_restart(struct fight *fight);

static inline bool fight_is_won(const struct fight *fight) {
    return fight->player.dealt >= fight->target_hp && fight->target_hp != NO_LIMIT;
}

/* What a skill has to wait for, if nothing else is cast first. */
struct earliest {
    enum fault fault; /* why it can never start; then `time` is when that shows */
    decimal time;     /* for timers and the pool; at least `now` */
    wide dealt;       /* the damage that must be done by then, for `below` */
};
struct earliest fight_earliest(const struct fight *fight, int skill);

/* What the skill's next cast costs. */
decimal fight_cost(const struct fight *fight, int skill);

/* Starts a cast, which must be allowed now. */
void fight_start(struct fight *fight, int skill);

/* Lets time pass until `end`, or until the target dies. */
void fight_advance(struct fight *fight, decimal end);

/* Lets time pass until `total` has been dealt. False, with all that remains of the effects played
 * out, if it never is. It may end past FIGHT_TIME_MAX. */
bool fight_advance_until_dealt(struct fight *fight, wide total);

/* Ends a cast, and returns its own damage. */
wide fight_land(struct fight *fight, int skill, struct cast_outcome outcome);

/* The same for a cast that hits, where the caller knows what it deals. */
void fight_land_hit(struct fight *fight, int skill, wide damage);

/* A whole cast that is known to be allowed, and to end at `end`. Returns its own damage. */
wide fight_cast(struct fight *fight, int skill, decimal end, struct cast_outcome outcome);

/* What a cast deals while no effect runs, at SCALE_EXACT. */
wide exact_hit(const struct scenario *scenario, int skill, struct cast_outcome outcome);

/* What `damage` takes from a target, at SCALE_ROUNDED and in any kind. WIDE_MAX stays so, unless
 * the target is immune. */
decimal damage_after_defence(const struct scenario *scenario, decimal damage, int target);

/* value * factor, rounded half up. An overflow stays one. */
wide rounded_product(wide value, decimal factor);

/* The timers, pool and effects of either side, on which rules/duel builds. */

/* It is ready once it has been restarted. */
struct fighter_state caster_new(struct arena *arena, const struct fighter *fighter);
void caster_restart(struct fighter_state *state);

/* As fight_earliest, but blind to HP. */
struct earliest caster_earliest(const struct fighter_state *state, int skill, decimal now);

/* Uses up what a cast that starts now takes, and returns its cost. */
decimal caster_pay(struct fighter_state *state, int skill, decimal now);

void caster_credit(struct fighter_state *state, decimal amount);
void caster_regenerate(struct fighter_state *state, decimal from, decimal to);

/* Puts the effect in the place of its skill's earlier one, if that still runs. */
void caster_keep_effect(struct fighter_state *caster, struct running_effect running);

/* Drops those that ended before `now`. */
void caster_drop_effects(struct fighter_state *caster, decimal now);

/* A snapshot is all that limits the casts to come, in a kind with chance, as a row of numbers. In
 * each, more is worse for the player, and all are 0 at the start. It holds only what some rule
 * limits, so that a free cycle of casts comes back to the same snapshot. */
enum { SNAPSHOT_TIME, SNAPSHOT_SPENT, SNAPSHOT_FIRST_SKILL };
enum { SNAPSHOT_WAIT, SNAPSHOT_CASTS, SNAPSHOT_PER_SKILL };

/* Where a skill's numbers start. */
static inline int snapshot_skill(int skill) {
    return SNAPSHOT_FIRST_SKILL + SNAPSHOT_PER_SKILL * skill;
}

static inline int snapshot_length(const struct scenario *scenario) {
    return snapshot_skill(scenario->player.skill_count);
}

void fight_save(const struct fight *fight, wide *snapshot);
void fight_load(struct fight *fight, const wide *snapshot);

#endif

/* One combat scenario, of any kind. A rule that the kind does not use holds its neutral value, so
 * a `cooldown` scenario is also a `fight` with free skills. */
#ifndef GCSOLVE_RULES_SCENARIO_H
#define GCSOLVE_RULES_SCENARIO_H

#include "base/arena.h"
#include "base/decimal.h"
#include "base/span.h"
#include "rules/dice.h"
#include "rules/kind.h"

/* The most skills, hits in a chain, or targets. */
enum { LIST_MAX = 10000 };

/* The limits of a fight that is played cast by cast. Its steps are its casts and waits. */
enum { FIGHT_SECONDS_MAX = 1000000, FIGHT_STEPS_MAX = 200000, FIGHT_SKILLS_MAX = 250 };
enum { STRIKES_MAX = 1000 }; /* in one cast */
#define FIGHT_TIME_MAX (FIGHT_SECONDS_MAX * DECIMAL_ONE)

/* An absent cap. It is above every value, so it can be compared like one. */
#define NO_LIMIT WIDE_MAX

/* The greatest weakness: such a target takes 1,001 times the damage. */
#define RESIST_MIN (-1000 * DECIMAL_ONE)

/* Every value lies in 0..DECIMAL_VALUE_MAX, but for NO_LIMIT and `resist`. */
struct skill {
    struct span name;    /* distinct within the scenario; empty for s1, s2... */
    const decimal *hits; /* the chain's damage before defence, in order */
    int hit_count;       /* at least 1; more only in bounce and fight */
    decimal cost, step;  /* the k-th cast costs min(cost + (k - 1) * step, max_cost) */
    decimal max_cost;    /* at least `cost`, or NO_LIMIT */
    wide uses;           /* a plain count, or NO_LIMIT */
    decimal cooldown;    /* seconds, from the start of the cast */
    decimal cast;        /* seconds; where time counts, a damaging skill has this or a cooldown */
};

enum { NO_SKILL = -1 };

/* What a cast leaves behind for `duration` seconds after it ends. Each part counts once for each
 * stack. The last four are signed: a positive one is on the caster, a negative one on the other. */
struct effect {
    decimal duration;   /* or NO_LIMIT */
    decimal tick;       /* of `dot`, `poison` and `hot` */
    wide chance;        /* that it takes hold, from 0 to CHANCE_ONE */
    wide stacks;        /* the most; a plain count, at least 1 */
    int shared;         /* the first skill with this effect, if that is another; else NO_SKILL */
    const bool *boosts; /* what a positive `buff` raises: per skill, then the auto; NULL for all */
    decimal dot, poison, hot;
    wide stun; /* from 0 to CHANCE_ONE */
    decimal damage_bonus, buff, armor_bonus, guard;
};

static inline bool effect_ticks(const struct effect *effect) {
    return (effect->dot | effect->poison | effect->hot) != 0;
}

static inline bool effect_has_part(const struct effect *effect) {
    return effect_ticks(effect) || (effect->stun | effect->damage_bonus | effect->buff |
                                    effect->armor_bonus | effect->guard) != 0;
}

/* A skill's optional columns. They stand apart so that the many rows without them stay small. */
struct extras {
    decimal gcd;         /* the global cooldown that it starts; with 0 it also ignores one */
    wide charges;        /* a plain count, at least 1 */
    decimal gain;        /* of the resource, when the cast ends */
    decimal below;       /* the greatest share of its HP that the target may have left */
    int group;           /* the earlier skill whose timer it shares, or NO_SKILL */
    int after;           /* the skill that must come just before it, or NO_SKILL */
    wide accuracy, crit; /* from 0 to CHANCE_ONE */
    decimal crit_damage; /* a factor of at least DECIMAL_ONE */
    struct dice dice;    /* added to the skill's hit */
    wide strikes;        /* the column `hits`; a plain count, at least 1 */
    struct rolled heal;
    decimal own_below;        /* as `below`, of the caster's own HP */
    decimal weight, priority; /* in the enemy's script */
    struct effect effect;
};

/* What one side can do. */
struct fighter {
    int skill_count; /* the player has at least 1; exactly 1 in bounce */
    struct skill *skills;
    struct extras *extras;      /* per skill; NULL unless the kind reads RULES_OPTIONAL */
    decimal mana;               /* the pool, or NO_LIMIT */
    decimal start_mana;         /* NO_LIMIT for a full pool */
    decimal regen, regen_tick;  /* `regen` is credited every `regen_tick` */
    decimal auto_damage, swing; /* `auto_damage` lands every `swing` */
};

struct target {
    struct span name; /* distinct within the scenario; empty for t1, t2... */
    decimal hp;       /* 0 is dead from the start; NO_LIMIT if it never dies */
    decimal armor;
    decimal resist; /* RESIST_MIN..DECIMAL_ONE */
};

enum side { SIDE_PLAYER, SIDE_ENEMY };
enum { SIDE_COUNT = 2 };

static inline enum side other_side(enum side side) {
    return side == SIDE_PLAYER ? SIDE_ENEMY : SIDE_PLAYER;
}

enum hit_rounding { HITS_UNROUNDED, HITS_ROUND_DOWN, HITS_ROUND_NEAREST, HITS_ROUND_UP };

/* What a scenario gains where the enemy acts. It stands apart so that other rows stay small. */
struct opposition {
    struct fighter enemy; /* it may have no skills, and has no `cast`, `gcd` or auto */
    struct target player; /* its HP is NO_LIMIT if that is not given */
    decimal swing;        /* between the enemy's actions */
    decimal start;        /* of its first action; NO_LIMIT for `swing` */
    enum hit_rounding rounding;
};

struct scenario {
    enum kind kind;
    struct fighter player;
    struct opposition *opposition; /* NULL unless the kind reads RULE_ENEMY */
    int target_count;              /* at least 1; more only in bounce and fight */
    struct target *targets;
    decimal overkill; /* NO_LIMIT for `any`, and in every kind but mana */
    decimal time;     /* NO_LIMIT if there is no deadline */
    decimal chip;
};

static inline const struct fighter *scenario_fighter(const struct scenario *scenario,
                                                     enum side side) {
    return side == SIDE_PLAYER ? &scenario->player : &scenario->opposition->enemy;
}

/* A side's HP and defence. */
static inline const struct target *scenario_body(const struct scenario *scenario, enum side side) {
    return side == SIDE_PLAYER ? &scenario->opposition->player : scenario->targets;
}

static inline decimal opposition_start(const struct opposition *opposition) {
    return opposition->start == NO_LIMIT ? opposition->swing : opposition->start;
}

/* A copy whose skills and targets can be changed. Names and hits stay shared. */
struct scenario scenario_copy(struct arena *arena, const struct scenario *scenario);

/* The scenario with that side's skills and pool as `player`, for code that reads one fighter. The
 * skills stay shared, and nothing else changes sides. */
static inline struct scenario scenario_with_skills_of(const struct scenario *scenario,
                                                      enum side side) {
    struct scenario view = *scenario;
    view.player = *scenario_fighter(scenario, side);
    return view;
}

/* Whether a skill that the enemy may draw has damage, a dot or poison. */
bool enemy_can_hurt(const struct opposition *opposition);

/* Whether any skill starts a global cooldown. If one does, combos see only those that do. */
bool fighter_has_gcd(const struct fighter *fighter);

/* What an empty `cast` is: 0 if a global cooldown paces the kit, and else 1. */
decimal fighter_default_cast(const struct fighter *fighter);

/* The first of the skills that share this one's timer, which may be itself. */
static inline int fighter_timer_of(const struct fighter *fighter, int skill) {
    int group = fighter->extras[skill].group;
    return group == NO_SKILL ? skill : group;
}

/* The first of the skills that share this one's effect, which may be itself. */
static inline int fighter_effect_of(const struct fighter *fighter, int skill) {
    int shared = fighter->extras[skill].effect.shared;
    return shared == NO_SKILL ? skill : shared;
}

#endif

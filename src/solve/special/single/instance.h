/* A timed scenario against one target, in whole numbers: defence applied, useless skills dropped,
 * and damage and time each divided by their common factor. Its methods all improve one `incumbent`.
 */
#ifndef GCSOLVE_SOLVE_SPECIAL_SINGLE_INSTANCE_H
#define GCSOLVE_SOLVE_SPECIAL_SINGLE_INSTANCE_H

#include "rules/result.h"
#include "rules/scenario.h"
#include "solve/common/formulas.h"
#include "solve/common/incumbent.h"
#include "solve/common/work.h"

struct single_skill {
    int id;           /* index into the scenario's skills, for the plan */
    wide damage;      /* above 0, in damage units */
    wide cast;        /* ticks; may be 0 */
    wide cooldown;    /* ticks, start to start; at least `cast`, and above 0 */
    struct cost cost; /* in the unit of `pool`; free if there is no pool */
    wide uses;        /* at least 1: what its uses and the pool allow alone; or NO_LIMIT */
};

struct single {
    bool maximises; /* most damage by `horizon`, rather than least time to `hp` */
    int skill_count;
    struct single_skill *skills; /* most damage per tick of casting first */
    wide hp;                     /* damage units, rounded up; NO_LIMIT in burst */
    wide horizon;                /* ticks, rounded down; NO_LIMIT unless burst */
    wide pool;                   /* NO_LIMIT if it cannot bind */
    decimal tick, damage_unit;
};

/* The better of two scores. */
static inline wide single_better(const struct single *single, wide a, wide b) {
    return single->maximises ? wide_max(a, b) : wide_min(a, b);
}

/* The most casts of a skill that can end within `ticks`. */
static inline wide skill_casts_within(const struct single_skill *skill, wide ticks) {
    if (ticks < skill->cast)
        return 0;
    return wide_min(skill->uses, wide_div(ticks - skill->cast, skill->cooldown) + 1);
}

/* The least ticks that `casts` casts of a skill take, saturating. */
static inline wide skill_span(const struct single_skill *skill, wide casts) {
    return casts == 0 ? 0 : wide_add(wide_mul(skill->cooldown, casts - 1), skill->cast);
}

/* cast_in_a_row, for a skill of the instance. */
static inline wide single_cast(const struct single_skill *skill, wide casts, wide now,
                               wide *ready) {
    return cast_in_a_row(now, ready, skill->cast, skill->cooldown, casts);
}

/* The scenario's skills against `hp`, skill i dealing `damage[i]`. It may have no skill. */
struct single single_new(struct arena *arena, const struct scenario *scenario,
                         const decimal *damage, decimal hp);

/* Drops the pool and the uses if no plan that stops at the kill and ends within `ticks` can reach
 * them. */
void single_drop_slack_limits(struct single *single, wide ticks);

/* Offers the plan that casts these skills in order, up to the kill. The order must be legal, and
 * must kill unless the instance is a burst. */
void single_offer_order(const struct single *single, struct work *work, struct incumbent *incumbent,
                        const int *order, int length);

#endif

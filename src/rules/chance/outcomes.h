/* What a cast can deal, and how likely that is. The solver has its own working on purpose. Damage
 * and HP are at SCALE_EXACT, so no hit is rounded. */
#ifndef GCSOLVE_RULES_CHANCE_OUTCOMES_H
#define GCSOLVE_RULES_CHANCE_OUTCOMES_H

#include "rules/step.h"

/* A roll's totals are numbered from 0, the lowest. */
static inline int64_t roll_totals(const struct extras *extras) {
    return extras->dice.highest + 1;
}

/* Whether any skill can miss, or has a roll or a crit that is left to chance. */
bool scenario_has_chance(const struct scenario *scenario);

static inline wide exact_hp(const struct scenario *scenario) {
    return scenario->targets[0].hp * SCALE_EXACT;
}

/* Rounded down. */
static inline decimal exact_to_hp(wide exact) {
    return exact / SCALE_EXACT;
}

/* Policies and their solver count in raw damage: millionths of millionths, after armor but before
 * resistance. This is the same amount at SCALE_EXACT. */
static inline wide raw_to_exact(const struct scenario *scenario, wide raw) {
    return wide_mul(raw, DECIMAL_ONE - scenario->targets[0].resist);
}

static inline decimal raw_to_hp(const struct scenario *scenario, wide raw) {
    return exact_to_hp(raw_to_exact(scenario, raw));
}

struct weighted_hit {
    wide hit; /* held to `cap` */
    double chance;
};

/* Goes through the hits of a skill that have a chance: the plain ones and the critical ones, each
 * in rising order. */
struct outcomes {
    const struct scenario *scenario;
    int skill;
    wide cap; /* the HP, unless the caller lifts it */
    int64_t totals;
    const double *dice; /* the chance of each total; NULL if they are all alike */
    double chance[2];   /* of a plain hit and of a critical one */
};

struct outcomes outcomes_of(struct arena *arena, const struct scenario *scenario, int skill);
struct weighted_hit outcomes_at(const struct outcomes *outcomes, int64_t total, bool critical);

/* The mean damage of a cast, counting misses. */
double outcomes_mean(const struct outcomes *outcomes);

/* The lower median among the results above 0; 0 if there is none. */
wide outcomes_median(const struct outcomes *outcomes);

/* Per skill, the HP that its median takes: what a cast deals in a typical fight. NULL in a kind
 * without chance. */
const decimal *typical_hits(struct arena *arena, const struct scenario *scenario);

#endif

/* What a cast can deal, by the rules. The solver has its own working on purpose.
 *
 * Hits are never rounded, so they are held as raw damage: millionths of millionths, after armor but
 * before resistance. Resistance scales the HP instead. */
#ifndef GCSOLVE_RULES_CHANCE_OUTCOMES_H
#define GCSOLVE_RULES_CHANCE_OUTCOMES_H

#include "rules/scenario.h"

/* A roll's totals are numbered from 0, the lowest. */
static inline int64_t roll_totals(const struct extras *extras) {
    return extras->dice.highest + 1;
}

/* Whether any skill can miss, or has a roll or a crit that is left to chance. */
bool scenario_has_chance(const struct scenario *scenario);

/* The raw damage that kills; NO_LIMIT if the target resists everything. */
wide raw_hp(const struct scenario *scenario);

/* Raw damage as the HP that it takes, rounded down. */
decimal raw_to_hp(const struct scenario *scenario, wide raw);

/* The raw damage of a hit, held to `cap`. */
wide raw_hit(const struct scenario *scenario, int skill, int64_t total, bool critical, wide cap);

struct outcome_of_cast {
    wide hit; /* held to raw_hp */
    double chance;
};

/* Goes through the hits of a skill that have a chance: the plain ones and the critical ones, each
 * in rising order. */
struct outcomes {
    const struct scenario *scenario;
    int skill;
    wide cap;
    int64_t totals;
    const double *dice; /* the chance of each total; NULL if they are all alike */
    double chance[2];   /* of a plain hit and of a critical one */
};

struct outcomes outcomes_of(struct arena *arena, const struct scenario *scenario, int skill);
struct outcome_of_cast outcomes_at(const struct outcomes *outcomes, int64_t total, bool critical);

/* The mean raw damage of a cast, counting misses. */
double outcomes_mean(const struct outcomes *outcomes);

/* The lower median among the results above 0; 0 if there is none. */
wide outcomes_median(const struct outcomes *outcomes);

#endif

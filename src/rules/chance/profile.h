/* How the fights under a policy go: what `explain` and `report` show of it. */
#ifndef GCSOLVE_RULES_CHANCE_PROFILE_H
#define GCSOLVE_RULES_CHANCE_PROFILE_H

#include "rules/result.h"
#include "rules/scenario.h"

enum { PROFILE_POINTS_MAX = 400, PROFILE_QUANTILES = 3, DECISIONS_MAX = 8, OPTIONS_MAX = 6 };

/* 10, 50 and 90. */
extern const int profile_percents[PROFILE_QUANTILES];

struct kill_point {
    decimal time;
    decimal chance; /* of a kill by then, up to DECIMAL_ONE */
};

/* One range of HP, and what to cast there. */
struct hp_option {
    decimal above, up_to;
    int skill;
};

/* A cast of the typical fight at which other outcomes so far would call for another skill. */
struct decision {
    int cast;     /* counted from 1 */
    decimal time; /* when the cast before it ended */
    decimal hp;   /* left in the typical fight */
    int option_count;
    struct hp_option options[OPTIONS_MAX]; /* those nearest to `hp`, from more HP to less */
};

struct profile {
    int fights; /* 0 if the figures are exact; else how many seeded fights they are taken from */
    int point_count;
    struct kill_point points[PROFILE_POINTS_MAX]; /* a step curve that rises from 0 */
    decimal ends_by[PROFILE_QUANTILES];           /* NO_LIMIT if fewer fights end in a kill */
    decimal *casts;                               /* per skill: the mean */
    decimal *shares; /* per skill, of all damage, overkill included; up to DECIMAL_ONE */
    int decision_count;
    struct decision decisions[DECISIONS_MAX]; /* the last ones of the fight, in its order */
};

/* The profile of a result that has passed policy_check, in `keep`. NULL if it has no policy, or if
 * its fights are too long to follow. It takes up to about 0.2 s. */
const struct profile *profile_find(struct arena *keep, struct arena *scratch,
                                   const struct scenario *scenario, const struct result *result);

#endif

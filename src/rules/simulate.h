/* Plays a plan cast by cast, on rules/step.h, each cast as early as the rules allow. */
#ifndef GCSOLVE_RULES_SIMULATE_H
#define GCSOLVE_RULES_SIMULATE_H

#include "rules/step.h"

struct verdict {
    enum fault fault;
    decimal score;                /* of a legal plan; 0 unless kind_scores_plans */
    wide cast;                    /* the first cast that breaks a rule, from 1; 0 if none does */
    const struct plan_item *step; /* that cast */
    int target;
    decimal amount;
};

/* Judges a plan, in a kind that reads RULES_OPTIONAL. Under chance it has no score, and a cast
 * deals its skill's item of `typical_hits`, or nothing if that is NULL. `trace` is new, or NULL. */
struct verdict simulate(struct arena *arena, const struct scenario *scenario,
                        const decimal *typical_hits, const struct plan *plan, struct trace *trace);

#endif

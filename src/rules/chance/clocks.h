/* Where the cooldowns, the pool and the clock stand at each node of a policy, by the rules.
 *
 * A node that is reached in several ways takes the worst of each, as in a data-flow analysis. So a
 * cast that is legal here is legal in every fight, and takes at least as long as it does there. */
#ifndef GCSOLVE_RULES_CHANCE_CLOCKS_H
#define GCSOLVE_RULES_CHANCE_CLOCKS_H

#include "rules/chance/policy.h"

enum audit { AUDIT_PASSED, AUDIT_FAILED, AUDIT_TOO_LARGE };

struct clocks {
    const struct scenario *scenario;
    const struct policy *policy;
    wide *snapshots; /* per node: see rules/step.h */
};

/* AUDIT_FAILED if the policy can break a rule. Only clocks that have passed may be used. */
enum audit clocks_find(struct arena *arena, const struct scenario *scenario,
                       const struct policy *policy, struct clocks *clocks);

/* The time from the node to the end of the cast. */
decimal clocks_time_of(const struct clocks *clocks, int node, const struct choice *choice);

#endif

/* What is known about a scenario. */
#ifndef GCSOLVE_RULES_RESULT_H
#define GCSOLVE_RULES_RESULT_H

#include "base/decimal.h"
#include "rules/plan.h"

enum status { STATUS_OPTIMAL, STATUS_INFEASIBLE, STATUS_FEASIBLE, STATUS_UNKNOWN, STATUS_ERROR };
enum { STATUS_COUNT = STATUS_ERROR + 1 };

/* Why there is no answer. Each but the last three is a proof that the scenario is infeasible. */
enum obstacle {
    OBSTACLE_NONE,
    OBSTACLE_NO_DAMAGE, /* no hit hurts `target` */
    OBSTACLE_USES,      /* the skills' uses allow at most `amount` damage */
    OBSTACLE_POOL,      /* the pool allows at most `amount` damage */
    OBSTACLE_FACTOR,    /* every total is a multiple of `amount`, and no multiple is allowed */
    OBSTACLE_NO_TOTAL,  /* no mix of casts lands between hp and hp + overkill */
    OBSTACLE_NO_SPLIT,  /* the casts that uses and pool allow cannot be spread to kill everyone */
    OBSTACLE_DEAD_END,  /* every play comes to a state from which the target cannot be killed */
    OBSTACLE_BAD_LUCK,  /* every policy may fail to kill */
    OBSTACLE_NO_WIN,    /* no play wins in the end with probability 1 */
    OBSTACLE_TOO_LARGE, /* the answer is past DECIMAL_TOTAL_MAX: a row error */
    OBSTACLE_TOO_LONG,  /* the fight is past FIGHT_SECONDS_MAX or FIGHT_STEPS_MAX: a row error */
    OBSTACLE_NO_SOLVER, /* no solver of this kind understands all of its columns: a row error */
};

struct policy;
struct scenario;
struct strategy;

/* Answers are decimals in every kind: 2 attacks are 2 * DECIMAL_ONE. */
struct result {
    bool has_plan;
    struct plan plan;
    decimal answer; /* the plan's score, or the policy's */
    decimal bound;  /* proven: no plan does better. An upper bound if the kind maximises */
    enum obstacle obstacle;
    decimal amount;
    int target;
    const struct policy *policy; /* where there is chance: the play that `plan` is one fight of */
    /* Where both sides act, a row that is not infeasible has this or `solved_as`, even with no
     * answer. */
    const struct strategy *strategy;
    /* The same fight in a one-sided kind, whose solver it went to. */
    const struct scenario *solved_as;
    bool unchecked;    /* the fights of `policy` are too long even to simulate */
    bool is_imprecise; /* only the rounding of the arithmetic parts the answer from the bound */
};

/* The scenario whose rules the result's plan or policy follows. */
static inline const struct scenario *result_scenario(const struct result *result,
                                                     const struct scenario *given) {
    return result->solved_as ? result->solved_as : given;
}

static inline enum status result_status(const struct result *result) {
    if (result->obstacle != OBSTACLE_NONE)
        return result->obstacle >= OBSTACLE_TOO_LARGE ? STATUS_ERROR : STATUS_INFEASIBLE;
    if (!result->has_plan)
        return STATUS_UNKNOWN;
    return result->answer == result->bound ? STATUS_OPTIMAL : STATUS_FEASIBLE;
}

static inline bool status_is_proven(enum status status) {
    return status == STATUS_OPTIMAL || status == STATUS_INFEASIBLE;
}

static inline const char *status_name(enum status status) {
    static const char *const names[STATUS_COUNT] = {"optimal", "infeasible", "feasible", "unknown",
                                                    "error"};
    return names[status];
}

#endif

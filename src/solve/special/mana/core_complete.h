/* Turns the states of core_dp.c into solutions, and keeps track of what can still beat the best. */
#ifndef GCSOLVE_SOLVE_SPECIAL_MANA_CORE_COMPLETE_H
#define GCSOLVE_SOLVE_SPECIAL_MANA_CORE_COMPLETE_H

#include "solve/special/mana/core_states.h"

struct completion {
    struct mana_search *search;
    const struct knapsack *part;
    const struct knapsack_lp *lp;
    int64_t modulus; /* the break item's damage */
    bool modular;    /* offsets are taken modulo that */
    struct residue_index
        half;         /* if it has states, a state is completed together with each of them */
    wide searched;    /* no solution with less reduced cost is still to be tried */
    wide skipped;     /* the least reduced cost of a solution that may have been passed over */
    wide limit;       /* the greatest reduced cost that is still of interest */
    int64_t overkill; /* the most that a solution within the limit can have */
    wide *casts;      /* room for one solution */
};

struct completion core_complete_start(struct mana_search *search, const struct knapsack *part,
                                      const struct knapsack_lp *lp, bool modular);

/* Offers the better solutions that the break item can make of a state. */
void core_complete_try(struct completion *completion, const struct state *state);

/* Gives up on the solutions with this reduced cost or more. */
void core_complete_skip(struct completion *completion, wide reduced_cost);

/* The least cost of a solution that was given up on; NO_LIMIT if none was. */
wide core_complete_bound(const struct completion *completion);

#endif

/* Plans and bounds for a group of any size, from the best orders of its surrogates. */
#ifndef GCSOLVE_SOLVE_SPECIAL_GROUP_ORDER_SEARCH_H
#define GCSOLVE_SOLVE_SPECIAL_GROUP_ORDER_SEARCH_H

#include "solve/special/group/cutting_stock.h"

struct order_search {
    const struct group *group;
    struct cutting_stock *stock; /* NULL if the group has too many levels */
    struct work *work;
    struct incumbent *incumbent;
    struct single surrogate; /* the hardest one known */
    const double *weights;   /* per target, for greedy targeting; may be NULL */
    bool surrogate_solved;
};

/* In each of these, a search for an order gets `effort` units of work, and one for its targets
 * about as much. */

/* Solves the surrogate, which gives a bound, and plays its order. */
void order_search_surrogate(struct order_search *search, int64_t effort);

/* Plays the best orders for a few deadlines that would beat the incumbent. It needs `stock`. */
void order_search_deadlines(struct order_search *search, int64_t effort);

#endif

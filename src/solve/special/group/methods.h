/* The methods for a fight on a group. Each calls only those above it. */
#ifndef GCSOLVE_SOLVE_SPECIAL_GROUP_METHODS_H
#define GCSOLVE_SOLVE_SPECIAL_GROUP_METHODS_H

#include "solve/special/group/cutting_stock.h"
#include "solve/special/group/group.h"

/* greedy_targeting.c
 *
 * Chooses targets for a folded order of casts, at any size. */

/* On more targets it wastes so much that it is only a last resort. */
enum { GREEDY_TARGETS_MAX = 64 };

/* Offers a plan that follows `order`, which may be empty, over and over until all are dead.
 * `weights` say how much one HP of each target counts; NULL counts all alike. */
void greedy_target_order(const struct target_group *group, struct work *work,
                         struct incumbent *incumbent, const struct plan *order,
                         const double *weights);

/* Offers plans that begin with `start`, which is legal and in work->keep, and go on with one skill.
 */
void greedy_target_rest(const struct target_group *group, struct work *work,
                        struct incumbent *incumbent, const struct plan *start);

/* annealing.c
 *
 * An order of casts, with a slot for each hit, and whom each hit goes to. */

enum { NO_TARGET = -1 };

struct hit_slot {
    int target; /* NO_TARGET from the end of the chain on */
    int level;
    int first, end; /* the slots of its cast */
};

struct targeting {
    const struct aggregate *aggregate;
    int slot_count;
    struct hit_slot *slots; /* in the order of time */
};

/* Rounds the solution's patterns to whole hits, and places as many as fit in the casts of `order`,
 * which is a list of skills. It lives in work->scratch. */
struct targeting targeting_round(const struct stock_solution *solution, const int *order,
                                 int length, struct work *work);

/* Writes a legal plan in work->keep. True if it kills everyone. */
bool targeting_plan(const struct targeting *targeting, struct work *work, struct plan *plan);

/* Moves hits between targets for about `effort` units of work. True as soon as everyone seems to
 * die; it counts in floating point, so targeting_plan has the last word. */
bool anneal(struct targeting *targeting, struct work *work, int64_t effort);

/* assignment_dfs.c
 *
 * Whether given numbers of casts can kill a group, if every chain had its strongest hits first. */

struct assignment;

/* In work->scratch, where it grows. NULL if the group has too many targets or hits. */
struct assignment *assignment_open(const struct target_group *group, struct work *work);

/* For `counts[i]` casts of each skill i. Open if about `steps` do not tell. It prunes by damage, or
 * by `multipliers` if they are given, which must have a cut and be for chains that do not rise. */
enum reply assignment_find(struct assignment *table, const int *counts,
                           const struct multipliers *multipliers, int64_t steps);

/* A plan in work->keep, just after assignment_find has said yes, if no chain rises. It casts those
 * skills in `order`, less any that are not needed. */
struct plan assignment_plan(struct assignment *table, const int *order, int length);

/* count_search.c
 *
 * The exact search for a group: how often each skill is cast, in what order, and at whom. */

struct count_search;

/* In work->scratch, where it grows. `test->run` may be NULL. */
struct count_search *count_search_open(const struct target_group *group,
                                       const struct kill_test *test, struct work *work);

/* Starts anew, on the vectors that win this surrogate, and keeps the dead ends that it knows. From
 * now on it tests them with `stock`, unless that is NULL. */
void count_search_restart(struct count_search *search, struct single surrogate,
                          struct cutting_stock *stock);

/* Goes on from where it was, until `incumbent` is proven or the budget's slice ends. */
void count_search_run(struct count_search *search, struct incumbent *incumbent);

/* order_search.c
 *
 * Plans and bounds for a group of any size, from the best orders of its surrogates. */

struct order_search {
    const struct target_group *group;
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

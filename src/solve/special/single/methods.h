/* The methods for one target that only this folder calls. */
#ifndef GCSOLVE_SOLVE_SPECIAL_SINGLE_METHODS_H
#define GCSOLVE_SOLVE_SPECIAL_SINGLE_METHODS_H

#include "solve/special/single/instance.h"

/* unit_time_dfs.c: a quick search for the smallest fights, of which a sheet can hold millions. */

/* Proves `incumbent` if the instance is a short kill in which only cooldowns limit the skills, and
 * every cast takes one tick. The instance must have a skill. Otherwise it soon returns false, and
 * leaves `incumbent` alone. */
bool unit_time_solve(const struct single *single, struct work *work, struct incumbent *incumbent);

/* greedy.c: first plans for an instance, found without a search. */

/* Offers a plan that casts skill i at most `counts[i]` times; NULL leaves only the uses. It finds
 * one whenever the pool pays for all those casts together and they kill. */
void greedy_play(const struct single *single, struct work *work, struct incumbent *incumbent,
                 const wide *counts);

/* knapsack_relaxation.c: what the mana solver can say about an instance, by leaving the cooldowns
 * out. */

/* What a cast is paid with: its mana, or its cast time. */
enum currency { CURRENCY_MANA, CURRENCY_TICKS };

struct knapsack_result {
    wide *counts; /* the best found: casts per skill, in work->scratch; NULL if none */
    wide value;   /* their cost, or their damage */
    wide bound;   /* proven: no less cost, or no more damage */
};

/* The least cost of at least `damage`. The bound is NO_LIMIT if the uses do not allow it. */
struct knapsack_result knapsack_cheapest(const struct single *single, struct work *work,
                                         enum currency currency, wide damage);

/* The most damage that `funds` pay for, which is known to be at most `limit`. */
struct knapsack_result knapsack_strongest(const struct single *single, struct work *work,
                                          enum currency currency, wide funds, wide limit);

/* periodic/search.c: the exact answer to a fight of any length whose states are few. */

/* Sizes its tables for about `effort` units of work. Returns whether the states were few enough
 * for the best rate to be found. */
bool periodic_search(const struct single *single, struct work *work, struct incumbent *incumbent,
                     int64_t effort);

/* periodic/relaxed_cycle_bound.c: a bound for a long fight that sees the clashes between its most
 * urgent skills. */

/* Improves `incumbent->bound`, with about `effort` units of work. It needs no common tick. False if
 * the instance has too many skills. */
bool relaxed_cycle_bound(const struct single *single, struct work *work,
                         struct incumbent *incumbent, int64_t effort);

/* sweep/bound.c: a bound for a fight of minutes that sees the clashes between more skills than that
 * of labelling does. */

/* Improves `incumbent->bound`, with about `effort` units of work. False if it is closed, if a kill
 * has no plan yet, or if labelling would not suit the instance. */
bool sweep_bound(const struct single *single, struct work *work, struct incumbent *incumbent,
                 int64_t effort);

/* periodic/block_heuristic.c: a short plan for a fight of any length, under any limits. */

/* Offers a few blocks, each repeated. It spends about `effort` units of work on finding them, and
 * a few million at least. */
void block_heuristic(const struct single *single, struct work *work, struct incumbent *incumbent,
                     int64_t effort);

#endif

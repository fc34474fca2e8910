/* The methods for a knapsack. Each is in the file of its name. */
#ifndef GCSOLVE_SOLVE_SPECIAL_MANA_METHODS_H
#define GCSOLVE_SOLVE_SPECIAL_MANA_METHODS_H

#include "solve/special/mana/instance.h"

/* The LP relaxation (Dantzig's bound): take casts in order of cost per damage. The one that reaches
 * the need is the break cast, of which only a part is paid. Those before it are the break solution,
 * from which both searches start. */
struct knapsack_lp {
    wide *casts;             /* per item: the casts before the break cast */
    int break_item;          /* the item of the break cast */
    wide break_cost;         /* of the break cast */
    wide flat_from, flat_to; /* between these counts, each cast of that item costs `break_cost` */
    wide missing;            /* the damage that `casts` lack: from 1 to the break item's damage */
    wide cost;               /* of `casts` and the settled skills, saturating */
    wide bound;              /* no solution costs less; at most COST_TOO_LARGE */
};

/* False if all casts together fall short. `need` is above 0; `casts` is put in work->scratch. */
bool knapsack_lp_solve(const struct knapsack *knapsack, struct work *work, struct knapsack_lp *lp);

/* The most overkill that a solution cheaper than `cost` can have. The bound is below `cost`. */
wide affordable_overkill(const struct knapsack *knapsack, const struct knapsack_lp *lp, wide cost);

/* Whether the presolved knapsack is small enough for a table. */
bool dense_dp_suits(const struct knapsack *knapsack);

/* Solves search->whole, which must suit. */
void dense_dp_search(struct mana_search *search);

/* Offers the solutions of `part` that it finds with at most `turn` units of work. Returns a bound
 * on the others: at least the incumbent's score if none of them is better. */
wide core_dp_search(struct mana_search *search, const struct knapsack *part,
                    const struct knapsack_lp *lp, int64_t turn);

/* The least period of the number of casts for which this bound is worth its work. */
enum { CARDINALITY_PERIOD_MIN = 8 };

/* As core_dp_search, but first on Lagrangian relaxations if they suit `part`, which is presolved.
 * Each way gets `turn` units of work. */
wide cardinality_search(struct mana_search *search, const struct knapsack *part,
                        const struct knapsack_lp *lp, int64_t turn);

/* Offers the break solution with the whole break cast, if that fits. Returns whether the bound then
 * shows that `part` holds no better solution. */
bool lp_bound_settles(struct mana_search *search, const struct knapsack *part,
                      const struct knapsack_lp *lp);

/* Searches `part` by settling one item after another. A smaller part may first get `patience` units
 * of work from cardinality_search. False if a limit left some part unsearched. */
bool knapsack_branch_and_bound(struct mana_search *search, const struct knapsack *part,
                               const struct knapsack_lp *lp, int64_t patience);

#endif

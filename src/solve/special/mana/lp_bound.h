/* The LP relaxation (Dantzig's bound): take casts in order of cost per damage. The one that reaches
 * the need is the break cast, of which only a part is paid. Those before it are the break solution,
 * from which both searches start. */
#ifndef GCSOLVE_SOLVE_SPECIAL_MANA_LP_BOUND_H
#define GCSOLVE_SOLVE_SPECIAL_MANA_LP_BOUND_H

#include "solve/special/mana/instance.h"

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

#endif

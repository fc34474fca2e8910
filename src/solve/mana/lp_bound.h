/* The best mix if one cast could be made in part. It takes casts in order of cost per damage, and
 * the cast that reaches the need is the pivot. Both searches start from here. */
#ifndef GCSOLVE_SOLVE_MANA_LP_BOUND_H
#define GCSOLVE_SOLVE_MANA_LP_BOUND_H

#include "solve/mana/instance.h"

struct relaxed {
    wide *casts;             /* per item: the casts before the pivot cast */
    int pivot;               /* the item of the pivot cast */
    wide price;              /* of the pivot cast */
    wide flat_from, flat_to; /* between these counts, each cast of that item costs `price` */
    wide missing;            /* the damage that `casts` lack: from 1 to the pivot's damage */
    wide cost;               /* of `casts` and the settled skills, saturating */
    wide bound;              /* no mix costs less; at most COST_TOO_LARGE */
};

/* False if all casts together fall short. `need` is above 0; `casts` is put in work->scratch. */
bool relax(const struct shop *shop, struct work *work, struct relaxed *relaxed);

/* The most overkill that a mix cheaper than `cost` can have. The bound is below `cost`. */
wide relaxed_overkill(const struct shop *shop, const struct relaxed *relaxed, wide cost);

#endif

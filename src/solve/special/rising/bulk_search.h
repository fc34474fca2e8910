/* A group whose only skill is a chain that rises, however many attacks it takes. */
#ifndef GCSOLVE_SOLVE_SPECIAL_RISING_BULK_SEARCH_H
#define GCSOLVE_SOLVE_SPECIAL_RISING_BULK_SEARCH_H

#include "solve/special/rising/branch_and_bound.h"

struct bulk_search;

/* In work->scratch. */
struct bulk_search *bulk_search_open(const struct group *group, const struct cells *cells,
                                     struct work *work);

/* Goes on with its rounds, until the incumbent is proven or the budget's slice ends. */
void bulk_search_run(struct bulk_search *bulk, struct incumbent *incumbent);

#endif

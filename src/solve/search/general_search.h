/* The label search for rules of which nothing is known but the step function. It tries every start
 * on the grid, merges only identical states, and prunes only by time. */
#ifndef GCSOLVE_SOLVE_SEARCH_GENERAL_SEARCH_H
#define GCSOLVE_SOLVE_SEARCH_GENERAL_SEARCH_H

#include "solve/common/incumbent.h"
#include "solve/common/work.h"
#include "solve/search/schedule.h"

/* Searches ever wider, until the incumbent is proven or the work or memory runs out. `schedule` is
 * the incumbent's. Short of a proof, a rotation is bounded only by the limit on a total. */
void general_search(const struct instance *instance, struct work *work, struct incumbent *incumbent,
                    struct schedule *schedule);

#endif

/* One pass through a fight, from its start to the grid's horizon. */
#ifndef GCSOLVE_SOLVE_SPECIAL_SINGLE_LABELLING_BEAM_SEARCH_H
#define GCSOLVE_SOLVE_SPECIAL_SINGLE_LABELLING_BEAM_SEARCH_H

#include "solve/special/single/labelling/lagrangian_bound.h"

/* Looks for a better plan that ends by the horizon, following at most `width` labels from each
 * cell. If that leaves none out, it proves a bound. False if a limit stopped it. */
bool label_beam_search(const struct completion_bound *completion, struct work *work,
                       struct incumbent *incumbent, int width);

#endif

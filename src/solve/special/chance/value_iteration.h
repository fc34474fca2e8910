/* The pass for a graph with cycles: layer by layer from the lowest, for all nodes at once. It can
 * stop at any layer, since those just below bound all that lie above. */
#ifndef GCSOLVE_SOLVE_SPECIAL_CHANCE_VALUE_ITERATION_H
#define GCSOLVE_SOLVE_SPECIAL_CHANCE_VALUE_ITERATION_H

#include "solve/special/chance/layers.h"

/* About the work that all layers would take, and whether the memory allows any. */
int64_t iteration_estimate(const struct layer_pass *pass, bool *fits);

/* Goes on until the bounds meet, or the work or the memory runs out. False if there are none. */
bool iteration_run(struct layer_pass *pass, int skill_count);

#endif

/* The pass for a graph without cycles: node by node from the last, each over just the layers that a
 * fight can have there and still win from. */
#ifndef GCSOLVE_SOLVE_SPECIAL_CHANCE_BACKWARD_INDUCTION_H
#define GCSOLVE_SOLVE_SPECIAL_CHANCE_BACKWARD_INDUCTION_H

#include "solve/special/chance/layers.h"

/* About the work that it would take. The layers must be at most HIT_LAYERS_MAX. */
int64_t induction_estimate(const struct layer_pass *pass);

/* False if the work or the memory runs out. */
bool induction_run(struct layer_pass *pass);

#endif

/* Value iteration with linear interpolation in the HP, for a cyclic graph too large for exact
 * layers. Values are kept only at evenly spaced knots. They give a bound, and show which edges a
 * good policy uses. */
#ifndef GCSOLVE_SOLVE_SPECIAL_CHANCE_INTERPOLATION_H
#define GCSOLVE_SOLVE_SPECIAL_CHANCE_INTERPOLATION_H

#include "solve/special/chance/cast_graph.h"

struct interpolation {
    const struct cast_graph *graph;
    const struct hit_table *hits; /* rounded up, and finer than the knots */
    int skill_count;
    struct work *work;
    float *flows; /* NULL, or zeros: per edge, it gets how often a fight is expected to take it */

    double bound; /* without `flows`: no policy on the graph takes fewer seconds on average */
};

/* Takes knots as close as `work` allows. False if they would be too far apart to be of use, or the
 * row's work or the memory runs out. With `flows`, a fight that is too long is shortened instead.
 */
bool interpolation_run(struct interpolation *pass, int64_t work);

#endif

/* The label search over schedules, for the rules that the bound and dominance were proven for. It
 * keeps the pending states with the best bounds. If it has to drop none, it is exhaustive. */
#ifndef GCSOLVE_SOLVE_SEARCH_BEAM_SEARCH_H
#define GCSOLVE_SOLVE_SEARCH_BEAM_SEARCH_H

#include "solve/bounds/lagrangian_bound.h"
#include "solve/search/schedule.h"

struct beam {
    const struct lagrangian *bound;
    int width;

    /* The score to beat, which then becomes the best found. For a kill it must be no later than one
     * past the horizon. */
    wide score;
    bool improved;
    struct schedule schedule; /* in `work->keep`, if it has improved */
    /* No better plan that was passed over deals more by the horizon; -INFINITY for none. */
    double best_dropped_bound;
};

/* False if the memory for this width is lacking. */
bool beam_search(struct beam *beam, struct work *work);

#endif

/* The label search over schedules, for the rules that the bound and dominance were proven for. It
 * keeps the pending states with the best bounds. If it has to drop none, it is exhaustive. */
#ifndef GCSOLVE_SOLVE_SEARCH_BEAM_SEARCH_H
#define GCSOLVE_SOLVE_SEARCH_BEAM_SEARCH_H

#include "solve/bounds/lagrangian_bound.h"
#include "solve/search/buff_starts.h"

struct schedule_beam {
    const struct lagrangian *bound;
    struct buff_starts *starts; /* which it adds to */
    int width;
    /* It lets go of all that is no better than what it has had to drop, since keeping that could
     * not lower its bound. So it ends early in a long fight, and seldom finds a plan. */
    bool only_bounds;

    /* The score to beat, which then becomes the best found. For a kill it must be no later than one
     * past the horizon. */
    wide score;
    bool improved;
    struct schedule schedule; /* in `work->keep`, if it has improved */
    /* No better plan that was passed over deals more by the horizon; -INFINITY for none. */
    double best_dropped_bound;
    /* It had room for all, and only lacked some starts of buffs, which it has now learned. */
    bool should_repeat;
};

/* False if the memory for this width is lacking. */
bool beam_search(struct schedule_beam *beam, struct work *work);

#endif

/* Priority play with effects: keep buffs and dots up, then cast the ready skill with the most
 * damage for its time. */
#ifndef GCSOLVE_SOLVE_SEARCH_PRIORITY_H
#define GCSOLVE_SOLVE_SEARCH_PRIORITY_H

#include "solve/common/work.h"
#include "solve/search/schedule.h"

enum priority_end { PRIORITY_DONE, PRIORITY_FAILS, PRIORITY_TOO_LONG, PRIORITY_CUT_SHORT };

struct priority_play {
    enum priority_end end;
    wide score; /* of a play that is done */
    /* The play or, of a rotation, its best beginning, even if it is cut short. */
    struct schedule best;
    wide best_score;
};

/* The schedule lives in `work->scratch`. It may take BUDGET_FALLBACK even if the row has less. */
struct priority_play priority_play(const struct instance *instance, struct work *work);

#endif

/* Priority play: of the skills that can start soonest, cast the one that ranks highest. */
#ifndef GCSOLVE_SOLVE_SEARCH_PRIORITY_H
#define GCSOLVE_SOLVE_SEARCH_PRIORITY_H

#include "solve/common/work.h"
#include "solve/search/schedule.h"

enum urgency {
    URGENCY_NONE,
    URGENCY_PREPARES,
    URGENCY_HITS,
    URGENCY_RENEWS_DOT,
    URGENCY_RENEWS_BUFF
};

/* Picks go by their start, then their urgency, and among hits by `worth` over `time`. A tie goes to
 * the first skill. */
struct pick {
    int skill; /* NONE if nothing is worth casting */
    int64_t start;
    enum urgency urgency; /* with none, the skill is not cast */
    wide worth;
    int64_t time;
};

/* Completes a pick that has its skill and its earliest start, which it may put off. */
typedef void ranking(const void *context, const struct state *state, struct pick *pick);

struct pick priority_choose(const struct instance *instance, const struct state *state,
                            ranking *rank, const void *context);

enum priority_end { PRIORITY_DONE, PRIORITY_FAILS, PRIORITY_TOO_LONG, PRIORITY_CUT_SHORT };

struct priority_play {
    enum priority_end end;
    wide score; /* of a play that is done */
    /* The play or, of a rotation, its best beginning, even if it is cut short. */
    struct schedule best;
    wide best_score;
};

/* Plays a whole fight, keeping buffs and dots up and then casting the most damage for its time.
 * The schedule lives in `work->scratch`. It may take BUDGET_FALLBACK even if the row has less. */
struct priority_play priority_play(const struct instance *instance, struct work *work);

#endif

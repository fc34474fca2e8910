/* How a fight in which both sides act goes under a strategy: what the views show of it. */
#ifndef GCSOLVE_VIEW_DUEL_PROFILE_H
#define GCSOLVE_VIEW_DUEL_PROFILE_H

#include "rules/duel/bout.h"
#include "view/choice_map.h"

enum { HISTOGRAM_BINS_MAX = 12 };

/* A spread over the fights that are won, in few enough bins to read. */
struct histogram {
    decimal mean, low, high; /* the middle 80% of the fights lie from `low` to `high` */
    decimal from, width;     /* bin i starts at from + i * width */
    decimal most;
    bool is_whole; /* every value is a whole number */
    int bin_count;
    int bins[HISTOGRAM_BINS_MAX];
    int tallest;
};

struct duel_profile {
    int fights, wins, losses, late;
    struct histogram time, hp_left; /* without bins if no fight is won, or the player has no HP */
    struct choice_map map;
    struct bout_log sample; /* has the commonest ending, and the median length */
    const double *casts;    /* per skill of the player, the mean in a fight */
};

/* Whether both sides act, and every time that the rules read is a whole number. */
bool duel_is_in_turns(const struct scenario *scenario);

/* Plays up to `fights` seeded fights, and fewer if they are long. NULL if one breaks a rule. */
const struct duel_profile *duel_profile_find(struct arena *arena, const struct scenario *scenario,
                                             const struct strategy *strategy, int fights);

#endif

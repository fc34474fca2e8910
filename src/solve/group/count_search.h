/* The search for how often each move must be cast to kill a pack. */
#ifndef GCSOLVE_SOLVE_GROUP_COUNT_SEARCH_H
#define GCSOLVE_SOLVE_GROUP_COUNT_SEARCH_H

#include "solve/group/instance.h"

struct mixes;

/* In work->scratch, where it grows. It serves until the pack is weighed anew. If the pack is too
 * large, the other calls do nothing. */
struct mixes *mixes_open(const struct pack *pack, struct work *work);

/* Goes on from where it was, until `best` is proven or the budget's slice ends. */
void mixes_search(const struct mixes *mixes, struct best *best);

/* Bisects between the bound and the best plan for a time whose strongest burst kills. */
void mixes_try_bursts(const struct mixes *mixes, struct best *best);

#endif

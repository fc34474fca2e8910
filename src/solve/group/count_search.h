/* The search for how often each skill must be cast to kill a group. */
#ifndef GCSOLVE_SOLVE_GROUP_COUNT_SEARCH_H
#define GCSOLVE_SOLVE_GROUP_COUNT_SEARCH_H

#include "solve/group/instance.h"

struct count_search;

/* In work->scratch, where it grows. It serves until the group is weighed anew. If the group is too
 * large, the other calls do nothing. */
struct count_search *count_search_open(const struct group *group, struct work *work);

/* Goes on from where it was, until `best` is proven or the budget's slice ends. */
void count_search_run(const struct count_search *search, struct incumbent *incumbent);

/* Bisects between the bound and the best plan for a time whose strongest burst kills. */
void count_search_try_bursts(const struct count_search *search, struct incumbent *incumbent);

#endif

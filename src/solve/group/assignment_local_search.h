/* A quick way to share hits among targets so that all die. It may miss a way that exists. */
#ifndef GCSOLVE_SOLVE_GROUP_ASSIGNMENT_LOCAL_SEARCH_H
#define GCSOLVE_SOLVE_GROUP_ASSIGNMENT_LOCAL_SEARCH_H

#include "solve/group/instance.h"

/* A table with a row for each target, in the order of `by_need`, and a column for each hit. */
struct allotment {
    const struct group *group; /* of at most MATCHING_MAX targets */
    int hit_count;
    const int *skill_of;  /* per hit; the strongest hit comes first */
    const int *counts;    /* per skill: its casts */
    const decimal *dealt; /* per row and hit */
    int *cells;           /* per row and hit: how many the target takes */
    int *room;            /* per row and skill: how many more it may take */
};

/* Fills in `cells` and `room`. True if everyone dies, which it tries for `effort` units of work. */
bool trade_hits(const struct allotment *allotment, struct budget *budget, int64_t effort);

#endif

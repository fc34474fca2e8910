/* The group as a cutting-stock problem (Gilmore and Gomory, 1961): each target is killed by a
 * pattern of hits, and the casts must supply them. Its linear relaxation gives multipliers for a
 * bound, and patterns for a plan. */
#ifndef GCSOLVE_SOLVE_SPECIAL_GROUP_CUTTING_STOCK_H
#define GCSOLVE_SOLVE_SPECIAL_GROUP_CUTTING_STOCK_H

#include "solve/special/group/lagrangian_bound.h"

/* The hits of each level that kill `targets` members of a type, which may be a fraction. */
struct pattern {
    int type;
    double targets;
    double *times; /* per level */
};

/* Only the cut is exact. All of it is valid until the next solution. */
struct stock_solution {
    struct cut cut;
    const struct multipliers *multipliers;
    double *casts; /* per skill */
    int pattern_count;
    struct pattern *patterns; /* those of a type come to all its members, or to none */
};

struct cutting_stock;

/* In work->scratch. NULL if the group has too many levels, or the method is off. */
struct cutting_stock *cutting_stock_open(const struct group *group, struct work *work);

/* Kills as much of the group as it can within `ticks`, with at most `counts[i]` casts of each skill
 * i. Either may be left out, as NO_LIMIT or NULL. NULL if the row's work runs out. */
const struct stock_solution *cutting_stock_solve(struct cutting_stock *stock, const int *counts,
                                                 wide ticks);

#endif

/* An order of casts, with a slot for each hit, and whom each hit goes to. */
#ifndef GCSOLVE_SOLVE_SPECIAL_GROUP_TARGETING_H
#define GCSOLVE_SOLVE_SPECIAL_GROUP_TARGETING_H

#include "solve/special/group/cutting_stock.h"

enum { NO_TARGET = -1 };

struct slot {
    int target; /* NO_TARGET from the end of the chain on */
    int level;
    int first, end; /* the slots of its cast */
};

struct targeting {
    const struct aggregate *aggregate;
    int slot_count;
    struct slot *slots; /* in the order of time */
};

/* Rounds the solution's patterns to whole hits, and places as many as fit in the casts of `order`,
 * which is a list of skills. It lives in work->scratch. */
struct targeting targeting_round(const struct stock_solution *solution, const int *order,
                                 int length, struct work *work);

/* Writes a legal plan in work->keep. True if it kills everyone. */
bool targeting_plan(const struct targeting *targeting, struct work *work, struct plan *plan);

#endif

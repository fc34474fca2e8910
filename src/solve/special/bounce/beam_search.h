#ifndef GCSOLVE_SOLVE_SPECIAL_BOUNCE_BEAM_SEARCH_H
#define GCSOLVE_SOLVE_SPECIAL_BOUNCE_BEAM_SEARCH_H

#include "solve/special/bounce/lagrangian_bound.h"

enum finding {
    FOUND_TABLE,
    FOUND_NONE_EXISTS,
    FOUND_NOTHING, /* a wider beam may do better */
    FOUND_NO_ROOM, /* the budget or the memory ran out */
};

struct breadth {
    int states;     /* kept after each target */
    int rows;       /* wanted of each target */
    int64_t steps;  /* allowed for listing them */
    double caution; /* the part of the slack worth spending to stray one hit less */
    bool by_spread; /* leave for last the targets whose rows differ most within the master LP */
};

/* Looks for a table, for two or more targets, of the dual bound's number of attacks. Writes `table`
 * only if it finds one. */
enum finding bounce_beam_search(const struct bounce_instance *instance,
                                const struct dual_bound *dual, const struct fractional *fractional,
                                struct breadth breadth, struct work *work, wide *table);

#endif

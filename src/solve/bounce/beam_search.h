#ifndef GCSOLVE_SOLVE_BOUNCE_BEAM_SEARCH_H
#define GCSOLVE_SOLVE_BOUNCE_BEAM_SEARCH_H

#include "solve/bounce/lagrangian_bound.h"

enum finding {
    FOUND_TABLE,
    FOUND_NONE_EXISTS,
    FOUND_NOTHING, /* a wider beam may do better */
    FOUND_NO_ROOM, /* the budget or the memory ran out */
};

struct breadth {
    int states;     /* kept after each foe */
    int rows;       /* wanted of each foe */
    int64_t steps;  /* allowed for listing them */
    double caution; /* the part of the slack worth spending to stray one hit less */
    bool by_spread; /* leave for last the foes whose rows differ most within the blend */
};

/* Looks for a table, for two or more foes, of the quote's number of attacks. Writes `table` only if
 * it finds one. */
enum finding beam_search(const struct group *group, const struct quote *quote,
                         const struct guide *guide, struct breadth breadth, struct work *work,
                         wide *table);

#endif

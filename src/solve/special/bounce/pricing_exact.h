/* Searches among the whole rows of one target. */
#ifndef GCSOLVE_SOLVE_SPECIAL_BOUNCE_PRICING_EXACT_H
#define GCSOLVE_SOLVE_SPECIAL_BOUNCE_PRICING_EXACT_H

#include "base/budget.h"
#include "solve/special/bounce/pricing_lp.h"

/* Writes a row that is the cheapest to within `tolerance`, or the best of about `steps` tried.
 * Returns a cost that no row is below. */
wide subproblem_cheapest_row(const struct subproblem *subproblem, wide tolerance, int64_t steps,
                             struct budget *budget, wide *row);

/* A request for the rows that cost at most `limit`, those nearest to `centre` first. */
struct listing {
    const wide *centre;
    wide limit;
    int64_t steps; /* the most to take */
    /* Gets each row, and returns how many more are welcome. At 0 the listing ends with the rows
     * that are about as near, and below 0 at once. */
    int (*take)(void *context, const wide *row, wide cost);
    void *context;
};

/* True if every row within the limit was listed, or else one that needs no more of any level or
 * only trades hits for weaker ones. */
bool subproblem_list_rows(const struct subproblem *subproblem, const struct listing *listing,
                          struct budget *budget);

#endif

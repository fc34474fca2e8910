/* An algorithm portfolio with geometric rounds (Gomes and Selman, 2001). Nothing cheap tells which
 * method will be first to a proof, so they take turns, each from the incumbent that the others have
 * left. Rounds never depend on the work that remains, so more effort only adds to the end.
 *
 *     struct portfolio portfolio = portfolio_new(work, &incumbent, FIRST_ROUND, 4);
 *     while (portfolio_next_round(&portfolio))
 *         if (portfolio_begin_turn(&portfolio, "family/method", portfolio.round / 2)) {
 *             ...
 *             portfolio_end_turn(&portfolio);
 *         }
 */
#ifndef GCSOLVE_SOLVE_COMMON_PORTFOLIO_H
#define GCSOLVE_SOLVE_COMMON_PORTFOLIO_H

#include "solve/common/method.h"

struct portfolio {
    struct work *work;
    struct incumbent *incumbent;
    int64_t round; /* the work that this round should take; 0 before the first */
    int64_t first_round;
    int growth;
    struct method_run turn;
    int64_t outer_slice;
};

struct portfolio portfolio_new(struct work *work, struct incumbent *incumbent, int64_t first_round,
                               int growth);

/* Whether the incumbent needs work, and there is some left in the caller's slice. */
bool portfolio_is_open(const struct portfolio *portfolio);

/* False once the portfolio is not open, or rounds have grown past any effort. */
bool portfolio_next_round(struct portfolio *portfolio);

/* False if the portfolio is not open or the method is off. Otherwise budget_spend allows `limit`
 * units, which may be INT64_MAX, until portfolio_end_turn. A turn needs no round. */
bool portfolio_begin_turn(struct portfolio *portfolio, const char *name, int64_t limit);
void portfolio_end_turn(struct portfolio *portfolio);

#endif

/* From passes over a layout to bounds on a row's answer. */
#ifndef GCSOLVE_SOLVE_DUEL_BOUNDS_H
#define GCSOLVE_SOLVE_DUEL_BOUNDS_H

#include "solve/common/gap.h"
#include "solve/duel/table_strategy.h"

/* A cost is in parts of this: of a second in a race, and of the chance not to win in a duel. */
#define COST_ONE (DECIMAL_ONE * DECIMAL_ONE)

/* With a gap of at most this, the middle is right to within a millionth once it is rounded. */
#define COST_SETTLED (9 * DECIMAL_ONE / 10)

struct duel_solver {
    struct work *work;
    const struct priority_rule *rule;
    bool is_race;
    wide upper, lower; /* `upper` is what `strategy` costs at most; NO_LIMIT if that is not known */
    bool is_infeasible;
    const struct strategy *strategy;
    struct arena_mark before_strategy; /* in `keep` */
    wide estimate;                     /* of a race: the latest guess at its cost */
    wide tolerance;                    /* the gap to aim at */
    int64_t sweeps;                    /* the most for one block */
    int64_t hurry_at;                  /* see struct pass */
    bool needs_sweeps;
    decimal gap; /* of --gap */
};

/* Whether the cost is settled, or known as closely as --gap asks. */
static inline bool duel_is_done(const struct duel_solver *solver) {
    return solver->is_infeasible || solver->upper - solver->lower <= COST_SETTLED ||
           gap_covers_cost(solver->gap, solver->lower, solver->upper, DECIMAL_ONE,
                           !solver->is_race);
}

/* Each of these is false if the work or the memory ran out. */

/* On exact axes: the best play of the graph and, if that is all there is, the bound. */
bool duel_solve_exactly(struct duel_solver *solver, const struct cell_grid *layout);

/* On coarse axes: a play that is near the best, what it surely reaches, and perhaps a bound. */
bool duel_solve_coarsely(struct duel_solver *solver, const struct cell_grid *blended);

#endif

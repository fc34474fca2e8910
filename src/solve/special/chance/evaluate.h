/* Solves one graph of casts, with HP as fine as the work allows, and keeps the best that is known.
 */
#ifndef GCSOLVE_SOLVE_SPECIAL_CHANCE_EVALUATE_H
#define GCSOLVE_SOLVE_SPECIAL_CHANCE_EVALUATE_H

#include "solve/common/incumbent.h"
#include "solve/special/chance/layers.h"

struct chance_solver {
    const struct scenario *scenario;
    struct hit_survey survey;
    struct work *work;
    struct incumbent incumbent;  /* of costs; see layers.h */
    const struct policy *policy; /* the last thing in `work->keep` */
    struct arena_mark before_policy;
    bool is_exhausted; /* an exact pass has ended, so only its rounding is left */
};

/* What a graph's value is evidence of. */
enum { FOR_POLICY = 1, FOR_BOUND = 2 };

/* Whether the cost is known closely enough to print it to a millionth. */
static inline bool chance_is_settled(const struct chance_solver *solver) {
    const struct incumbent *incumbent = &solver->incumbent;
    return incumbent_is_infeasible(incumbent) ||
           (incumbent->has_plan && incumbent->score - incumbent->bound <= 900);
}

/* Whether it is settled, or known as closely as --gap asks. */
static inline bool chance_is_done(const struct chance_solver *solver) {
    const struct incumbent *incumbent = &solver->incumbent;
    return chance_is_settled(solver) ||
           gap_covers_cost(incumbent->gap, incumbent->bound, incumbent->score,
                           BILLION / DECIMAL_ONE, gap_is_in_points(solver->scenario->kind));
}

#define ANY_WORK (INT64_MAX / 8)

/* Takes rounds of growing work, up to one of `most`, and stops after any that is exact. */
void chance_evaluate(struct chance_solver *solver, const struct cast_graph *graph,
                     unsigned evidence, int64_t least, int64_t most);

/* Whether those rounds would soon come to an exact one, or to a close tail. */
bool chance_is_easy(struct chance_solver *solver, const struct cast_graph *graph);

#endif

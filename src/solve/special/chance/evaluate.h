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

enum {
    NODES_MAX = 400000,   /* with their layers, about all that the memory holds */
    FIRST_WORK = 8000000, /* enough to settle a fight of turns */
    SETTLED_GAP = 900,    /* billionths: the middle of such a gap rounds to within a millionth */
};

/* What a graph's value is evidence of. */
enum { FOR_POLICY = 1, FOR_BOUND = 2 };

/* Whether the cost is known closely enough to print it to a millionth. */
static inline bool chance_is_settled(const struct chance_solver *solver) {
    const struct incumbent *incumbent = &solver->incumbent;
    return incumbent_is_infeasible(incumbent) ||
           (incumbent->has_plan && incumbent->score - incumbent->bound <= SETTLED_GAP);
}

/* Whether it is settled, or known as closely as --gap asks. */
static inline bool chance_is_done(const struct chance_solver *solver) {
    const struct incumbent *incumbent = &solver->incumbent;
    return chance_is_settled(solver) ||
           gap_covers_cost(incumbent->gap, incumbent->bound, incumbent->score,
                           BILLION / DECIMAL_ONE, gap_is_in_points(solver->scenario->kind));
}

static inline bool chance_goes_on(const struct chance_solver *solver) {
    return !chance_is_done(solver) && !budget_over(&solver->work->budget);
}

/* No limit on work, with room to multiply it. */
#define ANY_WORK (INT64_MAX / 8)

/* Takes rounds of growing work, up to one of `most`, and stops after any that is exact. */
void chance_evaluate(struct chance_solver *solver, const struct cast_graph *graph,
                     unsigned evidence, int64_t least, int64_t most);

/* The same for a graph that it builds. Returns whether it could. */
bool chance_try_graph(struct chance_solver *solver, struct graph_shape shape, unsigned evidence,
                      int64_t least, int64_t most);

/* For a cyclic graph, by interpolated HP: either a bound, or a policy on the nodes that fights use
 * most. A pass takes about `work`. False if that is too little. */
bool chance_interpolate(struct chance_solver *solver, const struct cast_graph *graph,
                        unsigned evidence, int64_t work);

/* Solves the graph of all states over uneven layers, if that takes no more than `work`. */
void chance_try_uneven(struct chance_solver *solver, const struct cast_graph *graph, int64_t work);

/* About the work of all layers at the finest unit; ANY_WORK if the memory cannot hold them. */
int64_t chance_exact_work(struct chance_solver *solver, const struct cast_graph *graph);

/* Whether the tail of a cyclic graph closes sooner than its layers end. */
bool chance_is_long(const struct hit_survey *survey);

#endif

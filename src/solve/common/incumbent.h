/* The best plan so far, and the best proven bound. Neither ever gets worse, so more work cannot
 * give a worse answer. Scores are in a unit of the solver's own, and never negative. */
#ifndef GCSOLVE_SOLVE_COMMON_INCUMBENT_H
#define GCSOLVE_SOLVE_COMMON_INCUMBENT_H

#include "rules/result.h"
#include "rules/scenario.h"
#include "solve/common/gap.h"

#include <assert.h>

/* Read any field; write through the functions below. */
struct incumbent {
    bool has_plan;
    struct plan plan; /* in work->keep */
    wide score;       /* without a plan: NO_LIMIT, or 0 if it maximises */
    wide bound;       /* no plan does better. If it minimises, NO_LIMIT says that there is none */
    wide *counts;     /* in place of `plan`, for a solver that writes its plan out at the end */
    bool maximises;
    decimal gap; /* of --gap; 0 in a subproblem */
};

static inline struct incumbent incumbent_new(bool maximises) {
    return (struct incumbent){.maximises = maximises,
                              .score = maximises ? 0 : NO_LIMIT,
                              .bound = maximises ? NO_LIMIT : 0};
}

/* Whether score `a` is strictly better than `b`. */
static inline bool incumbent_prefers(const struct incumbent *incumbent, wide a, wide b) {
    return incumbent->maximises ? a > b : a < b;
}

static inline bool incumbent_is_improved_by(const struct incumbent *incumbent, wide score) {
    return !incumbent->has_plan || incumbent_prefers(incumbent, score, incumbent->score);
}

/* Takes the score of a plan if it is better. The caller must then fill `counts` or `plan`. */
static inline bool incumbent_accept(struct incumbent *incumbent, wide score) {
    if (!incumbent_is_improved_by(incumbent, score))
        return false;
    assert(!incumbent_prefers(incumbent, score, incumbent->bound));
    incumbent->has_plan = true;
    incumbent->score = score;
    return true;
}

static inline void incumbent_offer(struct incumbent *incumbent, struct plan plan, wide score) {
    if (incumbent_accept(incumbent, score))
        incumbent->plan = plan;
}

/* Records that no plan at all does better than `bound`. */
static inline void incumbent_tighten(struct incumbent *incumbent, wide bound) {
    assert(!incumbent->has_plan || !incumbent_prefers(incumbent, incumbent->score, bound));
    if (incumbent_prefers(incumbent, incumbent->bound, bound))
        incumbent->bound = bound;
}

/* Records that no plan that beats the incumbent does better than `bound`, which is what a search
 * that prunes by the incumbent proves. */
static inline void incumbent_tighten_rest(struct incumbent *incumbent, wide bound) {
    incumbent_tighten(incumbent,
                      incumbent_is_improved_by(incumbent, bound) ? bound : incumbent->score);
}

/* Records that no plan beats the incumbent. */
static inline void incumbent_close(struct incumbent *incumbent) {
    incumbent_tighten(incumbent, incumbent->score);
}

static inline bool incumbent_is_optimal(const struct incumbent *incumbent) {
    return incumbent->has_plan && incumbent->score == incumbent->bound;
}

static inline bool incumbent_is_infeasible(const struct incumbent *incumbent) {
    return !incumbent->maximises && incumbent->bound == NO_LIMIT;
}

/* Whether there is anything left to search for. */
static inline bool incumbent_is_open(const struct incumbent *incumbent) {
    return !incumbent_is_optimal(incumbent) && !incumbent_is_infeasible(incumbent);
}

/* Whether the plan is as near to the bound as --gap asks. That proves nothing more. */
static inline bool incumbent_meets_gap(const struct incumbent *incumbent) {
    wide distance = incumbent->score - incumbent->bound;
    return incumbent->gap > 0 && incumbent->has_plan &&
           gap_covers(incumbent->gap, wide_max(distance, -distance), incumbent->bound);
}

/* Whether another method should start. */
static inline bool incumbent_needs_work(const struct incumbent *incumbent) {
    return incumbent_is_open(incumbent) && !incumbent_meets_gap(incumbent);
}

/* Whether the plan is known to be within one part in `parts` of the best possible. */
static inline bool incumbent_is_within(const struct incumbent *incumbent, int parts) {
    wide gap =
        wide_max(incumbent->score, incumbent->bound) - wide_min(incumbent->score, incumbent->bound);
    return incumbent->has_plan && gap <= incumbent->score / parts;
}

/* Puts `plan`, the score and the bound in the result. A score of 1 is worth `unit`. */
static inline void incumbent_report(const struct incumbent *incumbent, decimal unit,
                                    struct result *result) {
    result->has_plan = incumbent->has_plan;
    result->plan = incumbent->plan;
    result->answer = incumbent->has_plan ? wide_mul(incumbent->score, unit) : 0;
    result->bound = wide_mul(incumbent->bound, unit);
}

#endif

/* The search for fights of tens of casts: first how often each skill is cast, then in what order.
 * It needs no common tick, and serves cooldown, fight and burst. */
#ifndef GCSOLVE_SOLVE_SPECIAL_SINGLE_DECOMPOSITION_SEARCH_H
#define GCSOLVE_SOLVE_SPECIAL_SINGLE_DECOMPOSITION_SEARCH_H

#include "solve/common/nogoods.h"
#include "solve/special/single/instance.h"

/* For a fight in which the instance's damage is needed, but is not enough. */
struct side_constraint {
    void *context;
    /* Whether `counts[i]` casts of each skill i win, if some order of them ends by the deadline.
     * `order` is such an order, of `length` casts, or NULL if none is known yet. */
    enum reply (*holds)(void *context, const int *counts, const int *order, int length,
                        wide deadline, int64_t steps);
    /* Offers a plan that ends by that deadline, just after `holds` has said yes. `order` is one. */
    void (*offer)(void *context, const int *order, int length, struct incumbent *incumbent);
};

struct decomposition;

/* `side` may be NULL. The search lives in work->scratch, and grows there with each run, to at most
 * a third of the cap. */
struct decomposition *decomposition_open(const struct single *single,
                                         const struct side_constraint *side, struct work *work);

/* Goes on from where it was, until `incumbent` is proven or the budget's slice ends. With no plan
 * at all, the proof is a bound of NO_LIMIT. False if more work would not help; it says so at once
 * if the fight is too large. */
bool decomposition_run(struct decomposition *search, struct work *work,
                       struct incumbent *incumbent);

#endif

/* A forward label search. A label is a plan so far, and waits at a moment. Moment by moment, the
 * labels that no other dominates are extended.
 *
 * A label for which there is no room is remembered by its bound. So the same search is a beam
 * search when it is narrow, and a proof when it is wide enough. Its user says how a label is
 * extended, bounded, ranked and compared. */
#ifndef GCSOLVE_SOLVE_SEARCH_LABEL_SEARCH_H
#define GCSOLVE_SOLVE_SEARCH_LABEL_SEARCH_H

#include "solve/common/heap.h"
#include "solve/search/dominance_index.h"
#include "solve/search/schedule.h"

/* A cast or, with a skill of NONE, none. It follows those of `before`, which may be NULL. */
struct trail {
    const struct trail *before;
    int64_t start : 48; /* a fight has at most 10^12 steps */
    int64_t skill : 16; /* of the same type, or Windows would give it a word of its own */
};
_Static_assert(sizeof(struct trail) == 16, "limits on memory count the same on every system");

static inline struct trail trail_after(const struct trail *before, int skill, int64_t start) {
    /* The mask changes no start. It tells the compiler that they fit. */
    return (struct trail){before, start & ((INT64_C(1) << 47) - 1), (int16_t)skill};
}

/* Where a label stands in the queue. */
struct label_rank {
    int64_t moment;
    int64_t order; /* within a moment, the least is taken first */
    double bound;  /* on all plans that begin with it; more is better */
};

struct label_rules {
    void *context;
    size_t label_size; /* a label begins with the trail of its last cast */
    /* Whether it can still lead to a better plan than the best so far. */
    bool (*can_improve)(const void *context, const void *label);
    /* Pushes the labels that follow it. `trail` is a lasting copy of its own. */
    void (*extend)(void *context, const void *label, const struct trail *trail);
    struct dominance_rule dominance; /* with no `measure`, there is none */

    int capacity; /* labels in all */
    /* The most labels that are extended from one batch of a moment, by their order; 0 for all. */
    int moment_width;
    /* The labels that are left whenever twice as many wait, by their priority; 0 for all. Bounds
     * fall as time passes, so the priority is the bound plus `bound_slope` for each moment. */
    int pending_width;
    double bound_slope;
    int64_t take_work; /* of taking a label from the queue */
};

/* The bytes that a search needs for each label, beyond the label's own. */
enum { LABEL_OVERHEAD = 76 };

/* So many lists of waiting labels can be found by their moment. Few casts span more moments. */
enum { OPEN_LISTS = 256 };

struct label_key;

struct label_search {
    struct label_rules rules;
    struct work *work;
    double best_dropped_bound; /* -INFINITY if no label was dropped */

    char *labels;
    struct label_key *keys; /* per label */
    int used, spare;        /* how many slots were ever taken, and a list of the free ones */
    struct heap pending;    /* lists of labels, by their moment; a moment may have several */
    int pending_count;      /* of labels */
    struct open_list {
        int64_t moment;
        int head;
    } open[OPEN_LISTS];
    double *priorities;    /* room for a cull */
    double least_priority; /* the best that the last cull dropped */
    struct heap batch;
    int extended; /* a list of the present moment's labels, which the index points to */
    struct dominance_index index;
    struct trail *trails; /* the newest block */
    int trails_left, trail_block;
    bool lacks_memory;
};

/* Takes room in work->scratch. False if there is too little. */
bool label_search_open(struct label_search *search, struct work *work, struct label_rules rules);

/* Queues a copy of the label, or drops it. Its moment must not have passed. */
void label_search_push(struct label_search *search, const void *label, struct label_rank rank);

/* Whether a label would be dropped at once, so that it need not be made. */
static inline bool label_search_is_crowded(const struct label_search *search, int64_t moment,
                                           double bound) {
    return search->pending_count >= search->rules.pending_width &&
           bound + search->rules.bound_slope * (double)moment <= search->least_priority;
}

/* Records that some plans with this bound will not be tried. */
static inline void label_search_drop(struct label_search *search, double bound) {
    if (bound > search->best_dropped_bound)
        search->best_dropped_bound = bound;
}

/* Goes on until no label waits. False if the work or the memory ran out first; the labels that were
 * left then count as dropped. */
bool label_search_run(struct label_search *search);

/* The casts of a trail, which lasts until work->scratch is released. */
struct schedule trail_schedule(struct arena *arena, const struct trail *last);

#endif

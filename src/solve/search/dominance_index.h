/* Finds whether any of the labels kept so far dominates a newcomer. A label is known by its
 * measures, of which less is never worse.
 *
 * Each measure is cut into a few grades. The grades of a label are its sketch, and one vector
 * operation compares two sketches. Once a run of labels is full, a bit set lists those that reach
 * each grade, so that a few ANDs leave the ones worth comparing. Grades only point the way: the
 * index may overlook a label that dominates, but never reports one that does not. */
#ifndef GCSOLVE_SOLVE_SEARCH_DOMINANCE_INDEX_H
#define GCSOLVE_SOLVE_SEARCH_DOMINANCE_INDEX_H

#include "solve/common/work.h"

/* So many labels are quicker to compare one by one than to grade. */
enum { DOMINANCE_UNGRADED = 12 };

struct dominance_rule {
    const void *context;
    int width; /* of the measures; those that tell most should come first */
    void (*measure)(const void *context, const void *label, int64_t *measures);
    /* Whether `kept`, which is no worse in any measure, dominates. NULL if that is enough. */
    bool (*confirm)(const void *context, const void *kept, const void *label);
    int64_t measure_work, compare_work;
};

struct grade_block;
struct sketch;

struct dominance_index {
    struct dominance_rule rule;
    int graded;          /* the first measures, which have grades */
    double *low, *scale; /* of each of those */
    int64_t *measures;   /* of the kept labels, and of one more */
    const void **labels;
    struct sketch *sketches; /* once the grades are fitted */
    struct grade_block *blocks;
    int count, capacity;
    bool is_fitted;
};

/* False without the memory. */
bool dominance_index_open(struct dominance_index *index, struct arena *arena,
                          struct dominance_rule rule, int capacity);

static inline void dominance_index_clear(struct dominance_index *index) {
    index->count = 0;
    index->is_fitted = false;
}

/* Whether the next label would be the first with grades. Most moments never get so far. */
static inline bool dominance_index_needs_fit(const struct dominance_index *index) {
    return index->count == DOMINANCE_UNGRADED && !index->is_fitted;
}

/* Fits the grades to the kept labels, and to some of those to come. */
void dominance_index_fit(struct dominance_index *index, const void *const *sample, int count);

/* False if a kept label is found to dominate this one. Otherwise it is kept, if there is room, and
 * must then stay in place. */
bool dominance_index_admit(struct dominance_index *index, const void *label, struct budget *budget);

#endif

/* What a worker hands to the writer: finished output, or typed values for what depends on other
 * rows. The values are all of one type, on which the two agree. They, and what they point to, live
 * until the results are cleared. A zeroed struct is empty. */
#ifndef GCSOLVE_BASE_RESULTS_H
#define GCSOLVE_BASE_RESULTS_H

#include "base/array.h"
#include "base/text.h"

struct results {
    struct text text;    /* its `failed` stands for the whole: the values are then not to be read */
    struct array values; /* pointers into the arena */
    struct arena arena;
};

/* A copy that lives as long as the results. NULL if there is no memory. */
void *results_keep(struct results *results, const void *items, size_t count, size_t size);
struct span results_keep_span(struct results *results, struct span span);

/* The same for cells and their text. `picks` gives the index of each; NULL takes them in order. */
const struct span *results_keep_cells(struct results *results, const struct span *cells,
                                      const int *picks, int count);

/* Adds a copy of a value. What it points to must have been kept, or outlive the run. */
void results_add(struct results *results, const void *value, size_t size);

static inline const void *results_get(const struct results *results, size_t index) {
    return ((const void *const *)results->values.items)[index];
}

/* The bytes in use. */
static inline size_t results_size(const struct results *results) {
    return results->text.length + results->arena.asked;
}

/* Empties them, but a failure stays. */
void results_clear(struct results *results);

void results_free(struct results *results);

#endif

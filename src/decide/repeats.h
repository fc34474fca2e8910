/* Keys that several rows of a result file share, as the points of a sweep do. Such rows are matched
 * by further columns, those that tell them apart. A row whose key is its own is not, so that a
 * change to its numbers does not make it another row. */
#ifndef GCSOLVE_DECIDE_REPEATS_H
#define GCSOLVE_DECIDE_REPEATS_H

#include "decide/result_file.h"

struct repeats {
    int key_count;    /* of the files, before any were added */
    uint64_t *hashes; /* of the keys that repeat in either file, sorted */
    size_t count;
    bool ambiguous; /* rows that no column tells apart have different answers */
};

/* Adds the columns that tell repeats apart to the keys of both files, which must be loaded. */
bool repeats_find(struct repeats *repeats, struct result_file *old, struct result_file *new,
                  struct arena *arena, struct arena *scratch, struct diagnostic *diagnostic);

/* Sets how many of the row's keys count in a match. */
void repeats_choose_keys(const struct repeats *repeats, struct arena *scratch,
                         struct result_row *row);

#endif

/* The rows of diff's first file, held in memory: the build side of a hash join. */
#ifndef GCSOLVE_DECIDE_OLD_ROWS_H
#define GCSOLVE_DECIDE_OLD_ROWS_H

#include "decide/result_file.h"
#include "decide/text_index.h"

/* The most that the rows may take: about a hundred bytes each, and their keys twice. */
enum { OLD_ROWS_MIB_MAX = 1024 };

/* A zeroed struct with `key_count` set is empty. Keys match as names do, whatever their case. */
struct old_rows {
    int key_count, count;
    struct text_index keys; /* of the rows that have each */
    struct text rows;
    struct text cells; /* the rows' keys as typed */
    struct text draft;
};

bool old_rows_add(struct old_rows *old, struct arena *scratch, const struct result_row *row,
                  struct diagnostic *diagnostic);

/* Takes the first row that is left of those with the keys of `row`. NULL if there is none. */
const struct finding *old_rows_take(struct old_rows *old, struct arena *scratch,
                                    const struct result_row *row);

/* Gives row number `index`, unless it has been taken. */
bool old_rows_get(const struct old_rows *old, int index, struct result_row *row);

void old_rows_free(struct old_rows *old);

#endif

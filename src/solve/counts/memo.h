/* The dead ends that a search has met. A dead end is a key, which must match exactly, and some
 * reserves, such as time left: a state with the same key and no more of any reserve fails too. */
#ifndef GCSOLVE_SOLVE_COUNTS_MEMO_H
#define GCSOLVE_SOLVE_COUNTS_MEMO_H

#include "base/wide.h"
#include "solve/work.h"

/* What a search that may be cut short has found out. */
enum finding { FINDING_NO, FINDING_YES, FINDING_OPEN };

struct dead_end;

struct memo {
    struct work *work;
    size_t key_size; /* bytes: a multiple of 4 */
    int reserve_count;
    struct dead_end **buckets;
    size_t bucket_count, count;
    size_t room; /* bytes of work->scratch that it may still take; it forgets what does not fit */
};

struct memo memo_new(struct work *work, size_t key_size, int reserve_count, size_t room);

bool memo_rules_out(const struct memo *memo, const void *key, const wide *reserves);

void memo_add(struct memo *memo, const void *key, const wide *reserves);

#endif

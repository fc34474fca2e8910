/* The dead ends that a search has met. A dead end is a key, which must match exactly, and some
 * reserves, such as time left: a state with the same key and no more of any reserve fails too. */
#ifndef GCSOLVE_SOLVE_COMMON_NOGOODS_H
#define GCSOLVE_SOLVE_COMMON_NOGOODS_H

#include "base/wide.h"
#include "solve/common/hash_index.h"
#include "solve/common/work.h"

/* What a search that may be cut short has found out. */
enum reply { REPLY_NO, REPLY_YES, REPLY_OPEN };

/* The most reserves; and a key has fewer than 2^NOGOOD_SIZES dead ends. */
enum { NOGOOD_RESERVES_MAX = 64, NOGOOD_SIZES = 13 };

struct nogood_list;

struct nogoods {
    struct work *work;
    size_t key_size;           /* bytes: a multiple of 4 */
    int reserve_count;         /* at least 1; none is ever negative */
    struct hash_index keys;    /* padded with zeros to whole words; allocated with the first key */
    struct nogood_list *lists; /* by the number of the key */
    int64_t *vacant[NOGOOD_SIZES]; /* per size: a list of unused places for dead ends */
    size_t room; /* bytes of work->scratch that it may still take; it forgets what does not fit */
};

struct nogoods nogoods_new(struct work *work, size_t key_size, int reserve_count, size_t room);

bool nogoods_rule_out(const struct nogoods *nogoods, const void *key, const wide *reserves);

void nogoods_add(struct nogoods *nogoods, const void *key, const wide *reserves);

#endif

/* Numbers distinct keys 0, 1, 2... in the order of their arrival, so that callers keep their values
 * in plain arrays. A key is `width` 64-bit words. Open addressing, with linear probing. */
#ifndef GCSOLVE_SOLVE_COMMON_HASH_INDEX_H
#define GCSOLVE_SOLVE_COMMON_HASH_INDEX_H

#include "base/arena.h"

enum { HASH_INDEX_NONE = -1 };

struct hash_index {
    int width, count, capacity;
    int64_t *keys; /* by number, with room for one more */
    int *slots;    /* twice the capacity: a number, or HASH_INDEX_NONE */
};

/* An empty index with room for `capacity` keys, at least 1. False without the memory. */
bool hash_index_open(struct hash_index *index, struct arena *arena, int width, int capacity);

/* The same where the keys are needed and there is no other way on. It never fails. */
struct hash_index hash_index_new(struct arena *arena, int width, int capacity);

/* Makes room for `capacity` keys, and keeps their numbers. The old room stays taken in the arena.
 * False, with the index unchanged, without the memory. */
bool hash_index_grow(struct hash_index *index, struct arena *arena, int capacity);

/* Forgets the keys, but leaves their words in place, so that some can be added again in order. */
void hash_index_clear(struct hash_index *index);

/* With `number` equal to the count, this is a place in which to build the next key. */
static inline int64_t *hash_index_key(const struct hash_index *index, int number) {
    return index->keys + (size_t)number * (size_t)index->width;
}

/* Where the probes for a key of `width` words begin, among `slot_count` slots. */
static inline size_t hash_first_slot(const int64_t *key, int width, size_t slot_count) {
    uint64_t hash = 0;
    for (int i = 0; i < width; i++)
        hash = (hash + (uint64_t)key[i]) * UINT64_C(0x9e3779b97f4a7c15);
    return (hash >> 32) * slot_count >> 32;
}

static inline size_t hash_next_slot(size_t slot, size_t slot_count) {
    return slot + 1 < slot_count ? slot + 1 : 0;
}

/* The slot that holds the key, or the empty one that would. */
static inline int *hash_index_slot(const struct hash_index *index, const int64_t *key) {
    size_t slot_count = 2 * (size_t)index->capacity;
    size_t slot = hash_first_slot(key, index->width, slot_count);
    size_t bytes = (size_t)index->width * sizeof *key;
    while (index->slots[slot] != HASH_INDEX_NONE &&
           memcmp(hash_index_key(index, index->slots[slot]), key, bytes) != 0)
        slot = hash_next_slot(slot, slot_count);
    return &index->slots[slot];
}

/* The memory that an index takes for each key of its capacity. */
static inline size_t hash_index_bytes_per_key(int width) {
    return (size_t)width * sizeof(int64_t) + 2 * sizeof(int);
}

/* The key's number, or HASH_INDEX_NONE. */
static inline int hash_index_find(const struct hash_index *index, const int64_t *key) {
    return *hash_index_slot(index, key);
}

/* The key's number. A new key gets the count before the call, or HASH_INDEX_NONE if the index is
 * full. `key` may lie within the index. */
static inline int hash_index_add(struct hash_index *index, const int64_t *key) {
    int *slot = hash_index_slot(index, key);
    if (*slot == HASH_INDEX_NONE && index->count < index->capacity) {
        memmove(hash_index_key(index, index->count), key, (size_t)index->width * sizeof *key);
        *slot = index->count++;
    }
    return *slot;
}

#endif

#include "solve/common/hash_index.h"

#include <assert.h>

bool hash_index_open(struct hash_index *index, struct arena *arena, int width, int capacity) {
    *index = (struct hash_index){.width = width};
    return hash_index_grow(index, arena, capacity);
}

struct hash_index hash_index_new(struct arena *arena, int width, int capacity) {
    struct hash_index index = {width, 0, capacity,
                               ARENA_NEW(arena, int64_t, ((size_t)capacity + 1) * (size_t)width),
                               ARENA_NEW(arena, int, 2 * (size_t)capacity)};
    hash_index_clear(&index);
    return index;
}

bool hash_index_grow(struct hash_index *index, struct arena *arena, int capacity) {
    assert(capacity > 0 && capacity >= index->count);
    struct hash_index grown = {
        .width = index->width,
        .capacity = capacity,
        .keys = ARENA_TRY(arena, int64_t, ((size_t)capacity + 1) * (size_t)index->width),
        .slots = ARENA_TRY(arena, int, 2 * (size_t)capacity)};
    if (!grown.keys || !grown.slots)
        return false;
    hash_index_clear(&grown);
    for (int number = 0; number < index->count; number++)
        hash_index_add(&grown, hash_index_key(index, number));
    *index = grown;
    return true;
}

void hash_index_clear(struct hash_index *index) {
    index->count = 0;
    memset(index->slots, HASH_INDEX_NONE, 2 * (size_t)index->capacity * sizeof *index->slots);
}

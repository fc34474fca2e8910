#include "decide/text_index.h"

#include <limits.h>

struct span text_index_text(const struct text_index *index, int number) {
    const size_t *ends = index->ends.items;
    return span_cut(text_span(&index->texts), number > 0 ? ends[number - 1] : 0, ends[number]);
}

static uint64_t hash_of(struct span text) {
    uint64_t hash = HASH_START;
    for (size_t i = 0; i < text.length; i++)
        hash = hash_add(hash, text.bytes[i]);
    return hash;
}

/* A text's key is the first number from its hash on that no other text has. */
static int look_up(const struct text_index *index, struct span text, int64_t *key) {
    for (uint64_t hash = hash_of(text);; hash++) {
        *key = (int64_t)hash;
        int number = index->hashes.count ? hash_index_find(&index->hashes, key) : HASH_INDEX_NONE;
        if (number == HASH_INDEX_NONE || span_equal(text_index_text(index, number), text))
            return number;
    }
}

int text_index_find(const struct text_index *index, struct span text) {
    int64_t key;
    return look_up(index, text, &key);
}

/* The hashes move to a new arena, so that the old room is given back. */
static bool grow(struct text_index *index) {
    struct arena arena = {.cap = SIZE_MAX};
    index->hashes.width = 1;
    bool grown = index->hashes.count < INT_MAX / 4 &&
                 hash_index_grow(&index->hashes, &arena, 2 * index->hashes.count + 1);
    arena_free(grown ? &index->arena : &arena);
    if (grown)
        index->arena = arena;
    return grown;
}

int text_index_add(struct text_index *index, struct span text) {
    int64_t key;
    int number = look_up(index, text, &key);
    if (number != HASH_INDEX_NONE)
        return number;
    text_add_span(&index->texts, text);
    array_add(&index->ends, &index->texts.length, sizeof(size_t));
    text_repeat(&index->records, 0, index->record_size);
    if (index->texts.failed || index->ends.failed || index->records.failed ||
        (index->hashes.count == index->hashes.capacity && !grow(index)))
        return HASH_INDEX_NONE;
    return hash_index_add(&index->hashes, &key);
}

void text_index_free(struct text_index *index) {
    arena_free(&index->arena);
    text_free(&index->texts);
    array_free(&index->ends);
    text_free(&index->records);
}

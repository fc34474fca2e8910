/* Numbers distinct texts 0, 1, 2... in the order of their arrival, and keeps a record for each. */
#ifndef GCSOLVE_DECIDE_TEXT_INDEX_H
#define GCSOLVE_DECIDE_TEXT_INDEX_H

#include "base/array.h"
#include "base/text.h"
#include "solve/common/hash_index.h"

/* A zeroed struct with `record_size` set is empty. */
struct text_index {
    size_t record_size;
    struct hash_index hashes;
    struct arena arena;  /* of the hashes */
    struct text texts;   /* end to end */
    struct array ends;   /* of each text, as a size_t */
    struct text records; /* a new one is zeroed */
};

/* The text's number, or HASH_INDEX_NONE. */
int text_index_find(const struct text_index *index, struct span text);

/* The same, but a new text is added. HASH_INDEX_NONE without the memory. */
int text_index_add(struct text_index *index, struct span text);

/* Both are valid until the next text is added. */
struct span text_index_text(const struct text_index *index, int number);
static inline void *text_index_record(const struct text_index *index, int number) {
    return index->records.bytes + (size_t)number * index->record_size;
}

void text_index_free(struct text_index *index);

#endif

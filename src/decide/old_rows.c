#include "decide/old_rows.h"

#include "base/words.h"

/* What the index needs for a key, besides its text. */
enum { INDEX_BYTES = 48 };

struct old_row {
    struct finding finding;
    size_t cells; /* an offset */
    int next;     /* with the same keys; 0 for none */
    bool taken;
};

/* The rows of one key that are left, counted from 1. */
struct queue {
    int first, last;
};

static struct old_row *row_at(const struct old_rows *old, int index) {
    return (struct old_row *)(void *)old->rows.bytes + index;
}

static struct span joined_keys(struct old_rows *old, struct arena *scratch,
                               const struct result_row *row) {
    old->draft.length = 0;
    for (int i = 0; i < row->matched_keys; i++) {
        text_add_span(&old->draft, word_fold(scratch, trim(row->keys[i])));
        text_add_char(&old->draft, END_OF_CELL);
    }
    return text_span(&old->draft);
}

bool old_rows_add(struct old_rows *old, struct arena *scratch, const struct result_row *row,
                  struct diagnostic *diagnostic) {
    struct old_row kept = {row->finding, .cells = old->cells.length};
    text_add_span(&old->rows, (struct span){(const char *)&kept, sizeof kept});
    for (int i = 0; i < old->key_count; i++) {
        text_add_span(&old->cells, row->keys[i]);
        text_add_char(&old->cells, END_OF_CELL);
    }
    old->keys.record_size = sizeof(struct queue);
    int key = text_index_add(&old->keys, joined_keys(old, scratch, row));
    if (key == HASH_INDEX_NONE || old->rows.failed || old->cells.failed || old->draft.failed)
        return fail_for_memory(diagnostic);
    struct queue *queue = text_index_record(&old->keys, key);
    *(queue->first ? &row_at(old, queue->last - 1)->next : &queue->first) = ++old->count;
    queue->last = old->count;
    size_t bytes = old->rows.length + old->cells.length + old->keys.texts.length +
                   (size_t)old->keys.hashes.count * INDEX_BYTES;
    return bytes >> 20 < OLD_ROWS_MIB_MAX ||
           fail(diagnostic,
                "the first file is past the limit of %d MiB in memory; compare the files in parts",
                OLD_ROWS_MIB_MAX);
}

const struct finding *old_rows_take(struct old_rows *old, struct arena *scratch,
                                    const struct result_row *row) {
    int key = text_index_find(&old->keys, joined_keys(old, scratch, row));
    struct queue *queue = key == HASH_INDEX_NONE ? NULL : text_index_record(&old->keys, key);
    if (!queue || queue->first == 0)
        return NULL;
    struct old_row *found = row_at(old, queue->first - 1);
    queue->first = found->next;
    found->taken = true;
    return &found->finding;
}

bool old_rows_get(const struct old_rows *old, int index, struct result_row *row) {
    const struct old_row *kept = row_at(old, index);
    struct span cells = span_from(text_span(&old->cells), kept->cells);
    for (int i = 0; i < old->key_count && !kept->taken; i++)
        row->keys[i] = take_until(&cells, END_OF_CELL);
    row->finding = kept->finding;
    return !kept->taken;
}

void old_rows_free(struct old_rows *old) {
    text_index_free(&old->keys);
    text_free(&old->rows);
    text_free(&old->cells);
    text_free(&old->draft);
}

#include "base/results.h"

static void *take(struct results *results, size_t count, size_t size) {
    results->arena.cap = SIZE_MAX;
    results->arena.small_blocks = true;
    void *room = arena_try(&results->arena, count, size);
    results->text.failed |= !room;
    return room;
}

void *results_keep(struct results *results, const void *items, size_t count, size_t size) {
    void *copy = take(results, count, size);
    if (copy && count > 0)
        memcpy(copy, items, count * size);
    return copy;
}

struct span results_keep_span(struct results *results, struct span span) {
    const char *bytes = span.length != 0 ? results_keep(results, span.bytes, span.length, 1) : NULL;
    return bytes ? (struct span){bytes, span.length} : span_of("");
}

const struct span *results_keep_cells(struct results *results, const struct span *cells,
                                      const int *picks, int count) {
    size_t length = 0;
    for (int i = 0; i < count; i++)
        length += cells[picks ? picks[i] : i].length;
    struct span *copies = take(results, (size_t)count, sizeof *copies);
    char *bytes = take(results, length, 1);
    if (!copies || !bytes)
        return NULL;
    for (int i = 0; i < count; i++) {
        struct span cell = cells[picks ? picks[i] : i];
        if (cell.length != 0)
            memcpy(bytes, cell.bytes, cell.length);
        copies[i] = (struct span){bytes, cell.length};
        bytes += cell.length;
    }
    return copies;
}

void results_add(struct results *results, const void *value, size_t size) {
    const void *copy = results_keep(results, value, 1, size);
    if (!results->text.failed)
        array_add(&results->values, (const void *)&copy, sizeof copy);
    results->text.failed |= results->values.failed;
}

void results_clear(struct results *results) {
    results->text.length = results->values.count = 0;
    arena_reset(&results->arena);
}

void results_free(struct results *results) {
    text_free(&results->text);
    array_free(&results->values);
    arena_free(&results->arena);
}

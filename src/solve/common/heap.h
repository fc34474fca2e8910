/* A binary heap in the caller's array. The least entry comes first, by key, then tie, then item. */
#ifndef GCSOLVE_SOLVE_COMMON_HEAP_H
#define GCSOLVE_SOLVE_COMMON_HEAP_H

#include <stdbool.h>
#include <stdint.h>

struct heap_entry {
    int64_t key, tie, item;
};

struct heap {
    struct heap_entry *entries;
    int count;
};

static inline bool heap_before(const struct heap_entry *a, const struct heap_entry *b) {
    if (a->key != b->key)
        return a->key < b->key;
    return a->tie != b->tie ? a->tie < b->tie : a->item < b->item;
}

/* The array must have room. */
static inline void heap_push(struct heap *heap, struct heap_entry entry) {
    int at = heap->count++;
    for (; at > 0 && heap_before(&entry, &heap->entries[(at - 1) / 2]); at = (at - 1) / 2)
        heap->entries[at] = heap->entries[(at - 1) / 2];
    heap->entries[at] = entry;
}

static inline struct heap_entry heap_pop(struct heap *heap) {
    struct heap_entry *entries = heap->entries;
    struct heap_entry least = entries[0];
    struct heap_entry last = entries[--heap->count];
    int at = 0;
    for (int child = 1; child < heap->count; child = 2 * at + 1) {
        child += child + 1 < heap->count && heap_before(&entries[child + 1], &entries[child]);
        if (!heap_before(&entries[child], &last))
            break;
        entries[at] = entries[child];
        at = child;
    }
    entries[at] = last;
    return least;
}

#endif

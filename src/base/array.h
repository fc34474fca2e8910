/* A growing array of items of one type. A zeroed struct is empty. When memory runs out, the item is
 * left out, and `failed` is set and stays set. */
#ifndef GCSOLVE_BASE_ARRAY_H
#define GCSOLVE_BASE_ARRAY_H

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

struct array {
    void *items; /* valid until the next is added */
    size_t count, capacity;
    bool failed;
};

static inline void array_add(struct array *array, const void *item, size_t size) {
    if (array->count == array->capacity) {
        size_t capacity = array->capacity + array->capacity / 2 + 8;
        void *items = realloc(array->items, capacity * size);
        if (!items) {
            array->failed = true;
            return;
        }
        array->items = items;
        array->capacity = capacity;
    }
    memcpy((char *)array->items + array->count++ * size, item, size);
}

static inline void array_free(struct array *array) {
    free(array->items);
    *array = (struct array){0};
}

#endif

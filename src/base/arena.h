/* Memory that is taken piece by piece and given back all at once. One thread owns an arena.
 * A zeroed struct with `escape` and `cap` set is ready for use. */
#ifndef GCSOLVE_BASE_ARENA_H
#define GCSOLVE_BASE_ARENA_H

#include "base/span.h"

#include <setjmp.h>
#include <stddef.h>
#include <stdint.h>

struct arena_block;

struct arena {
    struct arena_block *block; /* the newest block */
    struct arena_block *spare; /* one small block kept for reuse */
    char *next, *end;          /* the free part of the newest block */
    size_t asked;              /* bytes asked for and not given back: the same on every machine */
    size_t cap;                /* arena_try refuses to take `asked` past this */
    jmp_buf *escape;           /* where arena_take goes when the system has no memory */
    bool starved;              /* since the last reset, the system has refused an arena_try */
    bool small_blocks;         /* for an arena of which there are thousands at a time */
};

struct arena_mark {
    struct arena_block *block;
    char *next, *end;
    size_t asked;
};

enum { ARENA_ALIGNMENT = 16 };

/* The slow path of arena_take. */
void *arena_take_slowly(struct arena *arena, size_t count, size_t size)
    __attribute__((returns_nonnull));

/* Uninitialised room for `count` items, aligned for any type. Never returns NULL: it jumps to
 * `escape` instead. For memory in proportion to the size of the input. */
__attribute__((returns_nonnull)) static inline void *arena_take(struct arena *arena, size_t count,
                                                                size_t size) {
    size_t bytes = (count * size + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
    if ((count | size) > UINT32_MAX || bytes - 1 >= (uintptr_t)arena->end - (uintptr_t)arena->next)
        return arena_take_slowly(arena, count, size);
    void *piece = arena->next;
    arena->next += bytes;
    arena->asked += bytes;
    return piece;
}

/* The same, zeroed. */
static inline void *arena_zero(struct arena *arena, size_t count, size_t size) {
    return memset(arena_take(arena, count, size), 0, count * size);
}

/* Uninitialised room for a table that grows with a search. NULL past the cap, or if the system has
 * no memory. */
void *arena_try(struct arena *arena, size_t count, size_t size);

#define ARENA_NEW(arena, type, count) ((type *)arena_take(arena, (size_t)(count), sizeof(type)))
#define ARENA_ZERO(arena, type, count) ((type *)arena_zero(arena, (size_t)(count), sizeof(type)))
#define ARENA_TRY(arena, type, count) ((type *)arena_try(arena, (size_t)(count), sizeof(type)))

/* A copy of `count` items. */
static inline void *arena_copy(struct arena *arena, const void *items, size_t count, size_t size) {
    void *copy = arena_take(arena, count, size);
    return count ? memcpy(copy, items, count * size) : copy;
}
#define ARENA_COPY(arena, type, items, count)                                                      \
    ((type *)arena_copy(arena, items, (size_t)(count), sizeof(type)))

static inline struct span arena_span(struct arena *arena, struct span span) {
    return (struct span){ARENA_COPY(arena, char, span.bytes, span.length), span.length};
}

static inline struct arena_mark arena_mark(const struct arena *arena) {
    return (struct arena_mark){arena->block, arena->next, arena->end, arena->asked};
}

/* The slow path of arena_release: gives back the blocks that are newer than `kept`. */
void arena_drop_blocks(struct arena *arena, const struct arena_block *kept);

/* Gives back all that was taken since the mark. */
static inline void arena_release(struct arena *arena, struct arena_mark mark) {
    if (arena->block != mark.block)
        arena_drop_blocks(arena, mark.block);
    arena->next = mark.next;
    arena->end = mark.end;
    arena->asked = mark.asked;
}

/* Gives back everything, but keeps one small block for the next row. */
void arena_reset(struct arena *arena);

void arena_free(struct arena *arena);

#endif

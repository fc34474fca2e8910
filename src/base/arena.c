#include "base/arena.h"

#include <stdint.h>
#include <stdlib.h>

/* Under AddressSanitizer each piece is a block of its own, so that an overrun is caught. */
#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define BLOCK_SIZE 0
#endif
#endif
#if defined(__SANITIZE_ADDRESS__) && !defined(BLOCK_SIZE)
#define BLOCK_SIZE 0
#endif
#ifndef BLOCK_SIZE
#define BLOCK_SIZE ((size_t)120 * 1024)
#endif
#define SMALL_BLOCK_SIZE (BLOCK_SIZE / 60)

struct arena_block {
    struct arena_block *older;
    size_t size;
    _Alignas(ARENA_ALIGNMENT) char bytes[];
};

/* The aligned size of a piece, never 0; SIZE_MAX / 2 if it is absurd. */
static size_t piece_size(size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 4)
        return SIZE_MAX / 2;
    return bytes == 0 ? ARENA_ALIGNMENT
                      : (bytes + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
}

static bool add_block(struct arena *arena, size_t bytes) {
    size_t usual = arena->small_blocks ? SMALL_BLOCK_SIZE : BLOCK_SIZE;
    size_t size = bytes > usual ? bytes : usual;
    struct arena_block *block = arena->spare;
    if (block && block->size >= size)
        arena->spare = NULL;
    else
        block = size < SIZE_MAX / 2 ? malloc(sizeof *block + size) : NULL;
    if (!block)
        return false;
    block->older = arena->block;
    block->size = size;
    arena->block = block;
    arena->next = block->bytes;
    arena->end = block->bytes + size;
    return true;
}

static void *take(struct arena *arena, size_t bytes) {
    if (bytes > (uintptr_t)arena->end - (uintptr_t)arena->next && !add_block(arena, bytes))
        return NULL;
    void *piece = arena->next;
    arena->next += bytes;
    arena->asked += bytes;
    return piece;
}

void *arena_take_slowly(struct arena *arena, size_t count, size_t size) {
    void *piece = take(arena, piece_size(count, size));
    if (!piece)
        longjmp(*arena->escape, 1);
    return piece;
}

void *arena_try(struct arena *arena, size_t count, size_t size) {
    size_t bytes = piece_size(count, size);
    if (arena->asked + bytes > arena->cap)
        return NULL;
    void *piece = take(arena, bytes);
    arena->starved = arena->starved || !piece;
    return piece;
}

void arena_drop_blocks(struct arena *arena, const struct arena_block *kept) {
    while (arena->block != kept) {
        struct arena_block *block = arena->block;
        arena->block = block->older;
        if (!arena->spare && block->size == BLOCK_SIZE)
            arena->spare = block;
        else
            free(block);
    }
}

void arena_reset(struct arena *arena) {
    struct arena_block *oldest = arena->block;
    while (oldest && oldest->older)
        oldest = oldest->older;
    if (oldest && oldest->size == BLOCK_SIZE)
        arena_release(arena,
                      (struct arena_mark){oldest, oldest->bytes, oldest->bytes + BLOCK_SIZE, 0});
    else
        arena_release(arena, (struct arena_mark){0});
    arena->starved = false;
}

void arena_free(struct arena *arena) {
    arena_release(arena, (struct arena_mark){0});
    arena->starved = false;
    free(arena->spare);
    arena->spare = NULL;
}

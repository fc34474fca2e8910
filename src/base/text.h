/* A growing run of bytes. A zeroed struct is empty. When memory runs out, `failed` is set and stays
 * set, and the bytes are incomplete: a writer checks it once, at the end. */
#ifndef GCSOLVE_BASE_TEXT_H
#define GCSOLVE_BASE_TEXT_H

#include "base/arena.h"
#include "base/decimal.h"

#include <stdarg.h>

struct text {
    char *bytes;
    size_t length, capacity;
    bool failed;
};

/* The slow path of text_reserve. */
bool text_grow(struct text *text, size_t more);

/* Makes room for `more` bytes after the present ones. */
static inline bool text_reserve(struct text *text, size_t more) {
    return more < text->capacity - text->length || text_grow(text, more);
}

static inline void text_add_span(struct text *text, struct span span) {
    if (span.length != 0 && text_reserve(text, span.length)) {
        memcpy(text->bytes + text->length, span.bytes, span.length);
        text->length += span.length;
    }
}

static inline void text_add(struct text *text, const char *string) {
    text_add_span(text, span_of(string));
}

static inline void text_add_char(struct text *text, char byte) {
    if (text_reserve(text, 1))
        text->bytes[text->length++] = byte;
}

/* Valid until the text next grows. */
static inline struct span text_span(const struct text *text) {
    return (struct span){text->bytes ? text->bytes : "", text->length};
}

void text_repeat(struct text *text, char byte, size_t count);
void text_add_decimal(struct text *text, decimal value, char mark);
void text_add_whole(struct text *text, wide value);
void text_printf(struct text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_vprintf(struct text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* A copy of the span with a final NUL. */
static inline const char *arena_string(struct arena *arena, struct span span) {
    char *string = ARENA_ZERO(arena, char, span.length + 1);
    return span.length ? memcpy(string, span.bytes, span.length) : string;
}

/* Removes the first `count` bytes. */
void text_drop(struct text *text, size_t count);

void text_free(struct text *text);

#endif

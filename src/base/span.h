/* A borrowed run of bytes. It has no final NUL and may hold NULs. */
#ifndef GCSOLVE_BASE_SPAN_H
#define GCSOLVE_BASE_SPAN_H

#include "system/libc.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct span {
    const char *bytes; /* may be NULL when the length is 0 */
    size_t length;
};

static inline struct span span_of(const char *text) {
    return (struct span){text, strlen(text)};
}

/* The bytes from `from` up to, but not including, `to`. */
static inline struct span span_cut(struct span span, size_t from, size_t to) {
    return from < to ? (struct span){span.bytes + from, to - from} : (struct span){"", 0};
}

static inline struct span span_from(struct span span, size_t from) {
    return span_cut(span, from, span.length);
}

static inline bool span_equal(struct span a, struct span b) {
    return a.length == b.length && (a.length == 0 || memcmp(a.bytes, b.bytes, a.length) == 0);
}

static inline bool span_is(struct span span, const char *text) {
    return span_equal(span, span_of(text));
}

static inline bool span_starts(struct span span, const char *start) {
    size_t length = strlen(start);
    return span.length >= length && span_is(span_cut(span, 0, length), start);
}

static inline bool span_ends(struct span span, const char *end) {
    size_t length = strlen(end);
    return span.length >= length && span_is(span_from(span, span.length - length), end);
}

/* The offset of the first `byte`, or the length if there is none. */
static inline size_t span_find(struct span span, char byte) {
    const char *at = span.length ? memchr(span.bytes, byte, span.length) : NULL;
    return at ? (size_t)(at - span.bytes) : span.length;
}

static inline bool span_has(struct span span, char byte) {
    return span_find(span, byte) < span.length;
}

/* Orders by length, then by bytes. */
static inline int span_compare(struct span a, struct span b) {
    if (a.length != b.length)
        return a.length < b.length ? -1 : 1;
    return a.length ? memcmp(a.bytes, b.bytes, a.length) : 0;
}

/* A hash of bytes, one at a time: FNV-1a. */
#define HASH_START UINT64_C(0xcbf29ce484222325)

static inline uint64_t hash_add(uint64_t hash, char byte) {
    return (hash ^ (unsigned char)byte) * UINT64_C(0x100000001b3);
}

#endif

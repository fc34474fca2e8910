#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>

bool text_grow(struct text *text, size_t more) {
    size_t capacity = text->capacity + text->capacity / 2 + 256;
    if (capacity <= text->length + more)
        capacity = text->length + more + 1;
    char *bytes = more < SIZE_MAX / 4 ? realloc(text->bytes, capacity) : NULL;
    if (!bytes) {
        text->failed = true;
        return false;
    }
    text->bytes = bytes;
    text->capacity = capacity;
    return true;
}

void text_repeat(struct text *text, char byte, size_t count) {
    if (count != 0 && text_reserve(text, count)) {
        memset(text->bytes + text->length, byte, count);
        text->length += count;
    }
}

void text_add_decimal(struct text *text, decimal value, char mark) {
    if (text_reserve(text, DECIMAL_TEXT_SIZE))
        text->length += decimal_format(text->bytes + text->length, value, mark);
}

void text_add_whole(struct text *text, wide value) {
    if (text_reserve(text, DECIMAL_TEXT_SIZE))
        text->length += wide_format(text->bytes + text->length, value);
}

void text_vprintf(struct text *text, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (length > 0 && text_reserve(text, (size_t)length + 1)) {
        (void)vsnprintf(text->bytes + text->length, (size_t)length + 1, format, arguments);
        text->length += (size_t)length;
    }
}

void text_printf(struct text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}

void text_drop(struct text *text, size_t count) {
    if (count != 0)
        memmove(text->bytes, text->bytes + count, text->length - count);
    text->length -= count;
}

void text_free(struct text *text) {
    free(text->bytes);
    *text = (struct text){0};
}

#include "base/decimal.h"

#include <string.h>

/* Writes the digits of `value` so that they end just before `end`. Returns their start. */
static char *digits_before(char *end, uwide value) {
    for (; value >> 64 != 0; value /= 10)
        *--end = (char)('0' + (int)(value % 10));
    uint64_t rest = (uint64_t)value;
    do {
        *--end = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest != 0);
    return end;
}

static size_t write_signed(char *text, bool negative, uwide size) {
    char digits[DECIMAL_TEXT_SIZE];
    char *end = digits + sizeof digits;
    char *start = digits_before(end, size);
    if (negative)
        *--start = '-';
    size_t length = (size_t)(end - start);
    memcpy(text, start, length);
    text[length] = '\0';
    return length;
}

size_t wide_format(char text[DECIMAL_TEXT_SIZE], wide value) {
    return write_signed(text, value < 0, value < 0 ? -(uwide)value : (uwide)value);
}

/* Inlined, so that the usual `one` is divided by as a constant. */
static inline size_t write_scaled(char *text, wide value, int64_t one, char mark) {
    wide size = value < 0 ? -value : value;
    wide whole = wide_div(size, one);
    int64_t places = (int64_t)(size - whole * one);
    size_t length = write_signed(text, value < 0, (uwide)whole);
    if (places != 0)
        text[length++] = mark;
    for (; places != 0; places = places * 10 % one)
        text[length++] = (char)('0' + places * 10 / one);
    text[length] = '\0';
    return length;
}

size_t decimal_format(char text[DECIMAL_TEXT_SIZE], decimal value, char mark) {
    return write_scaled(text, value, DECIMAL_ONE, mark);
}

size_t scaled_format(char text[DECIMAL_TEXT_SIZE], wide value, wide one, char mark) {
    return write_scaled(text, value, (int64_t)one, mark);
}

struct shown show(decimal value) {
    return show_scaled(value, DECIMAL_ONE);
}

struct shown show_scaled(wide value, wide one) {
    struct shown shown;
    scaled_format(shown.text, value, one, '.');
    return shown;
}

struct shown show_whole(wide value) {
    struct shown shown;
    wide_format(shown.text, value);
    return shown;
}

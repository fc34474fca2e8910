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

size_t decimal_format(char text[DECIMAL_TEXT_SIZE], decimal value, char mark) {
    wide size = value < 0 ? -value : value;
    wide whole = wide_div(size, DECIMAL_ONE);
    int places = (int)(size - whole * DECIMAL_ONE);
    size_t length = write_signed(text, value < 0, (uwide)whole);
    if (places != 0)
        text[length++] = mark;
    for (int unit = (int)DECIMAL_ONE / 10; places != 0; unit /= 10) {
        text[length++] = (char)('0' + places / unit);
        places %= unit;
    }
    text[length] = '\0';
    return length;
}

struct shown show(decimal value) {
    struct shown shown;
    decimal_format(shown.text, value, '.');
    return shown;
}

struct shown show_whole(wide value) {
    struct shown shown;
    wide_format(shown.text, value);
    return shown;
}

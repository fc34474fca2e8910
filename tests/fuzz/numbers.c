/* Any text as one number, under each decimal mark. */
#include "columns/number.h"
#include "fuzz/fuzz.h"

#include <math.h>
#include <stdlib.h>

static bool reads_as(struct span text, char mark, decimal value) {
    struct number number;
    return number_read(text, mark, UNIT_NONE, &number) == NUMBER_OK && number.value == value;
}

static void require_round_trip(struct arena *arena, decimal value, char mark) {
    struct text text = {0};
    number_write(&text, value, mark, false);
    struct span written = kept(arena, &text);
    require(reads_as(written, mark, value) && reads_as(written, 0, value));
}

/* Where the C library takes the whole text for a decimal number, it must be that number. */
static void compare_with_strtod(struct arena *arena, struct span text) {
    char *string = ARENA_ZERO(arena, char, text.length + 1);
    memcpy(string, text.bytes, text.length);
    char *end;
    double millionths = strtod(string, &end) * 1e6;
    if (text.length == 0 || strspn(string, "0123456789+-.eE") != text.length || *end)
        return;
    struct number number;
    enum number_error error = number_read(text, '.', UNIT_NONE, &number);
    if (error == NUMBER_TOO_LARGE) {
        require(fabs(millionths) > 0.99 * (double)DECIMAL_TOTAL_MAX);
        return;
    }
    require(error == NUMBER_OK);
    require(fabs((double)number.value - millionths) <= 0.5 + 1e-14 * fabs(millionths));
}

void fuzz_numbers(struct arena *arena, struct span input) {
    struct span text = number_normalise(arena, as_cell(input));
    require(as_cell(text).length == text.length);
    for (const char *mark = ".,"; *mark; mark++) {
        for (enum unit unit = UNIT_NONE; unit <= UNIT_MINUTE; unit++) {
            struct number number;
            enum number_error error = number_read(text, *mark, unit, &number);
            require(error != NUMBER_AMBIGUOUS);
            if (error != NUMBER_OK)
                continue;
            require(number.value >= -DECIMAL_TOTAL_MAX && number.value <= DECIMAL_TOTAL_MAX);
            require_round_trip(arena, number.value, *mark);
        }
    }
    /* With the mark unsettled, a text is read only if the two marks cannot disagree on it. */
    struct number unsettled;
    struct number point;
    struct number comma;
    enum number_error error = number_read(text, 0, UNIT_NONE, &unsettled);
    bool by_point = number_read(text, '.', UNIT_NONE, &point) == NUMBER_OK;
    bool by_comma = number_read(text, ',', UNIT_NONE, &comma) == NUMBER_OK;
    if (error == NUMBER_OK) {
        require(by_point || by_comma);
        require(!by_point || point.value == unsettled.value);
        require(!by_comma || comma.value == unsettled.value);
    }
    if (error == NUMBER_AMBIGUOUS)
        require(by_point && by_comma && point.value != comma.value);
    compare_with_strtod(arena, text);
}

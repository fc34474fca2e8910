/* Exact decimals: a number is held as its count of millionths. */
#ifndef GCSOLVE_BASE_DECIMAL_H
#define GCSOLVE_BASE_DECIMAL_H

#include "base/wide.h"

#include <stddef.h>

typedef wide decimal;

#define DECIMAL_PLACES 6
#define DECIMAL_ONE ((decimal)1000000)

/* A chance has twelve places, since a mean time goes with its inverse. */
#define CHANCE_PLACES 12
#define CHANCE_ONE (DECIMAL_ONE * DECIMAL_ONE)

/* The largest value in a scenario, 10^15, and the largest total, 10^30. */
#define DECIMAL_VALUE_MAX (DECIMAL_ONE * 1000000000000000)
#define DECIMAL_TOTAL_MAX (DECIMAL_VALUE_MAX * 1000000000000000)

/* Room for any decimal or wide integer as text, with its sign, mark and final NUL. */
#define DECIMAL_TEXT_SIZE 44

/* Writes `value` plainly (12, 7.45), with `mark` before the places. Returns the length. */
size_t decimal_format(char text[DECIMAL_TEXT_SIZE], decimal value, char mark);

/* The same for a value in which `one`, a power of ten up to CHANCE_ONE, stands for 1. */
size_t scaled_format(char text[DECIMAL_TEXT_SIZE], wide value, wide one, char mark);

/* Writes a whole number. Returns the length. */
size_t wide_format(char text[DECIMAL_TEXT_SIZE], wide value);

/* A number as text that lives to the end of the full expression: printf("%s", show(x).text). */
struct shown {
    char text[DECIMAL_TEXT_SIZE];
};
struct shown show(decimal value);
struct shown show_scaled(wide value, wide one);
struct shown show_whole(wide value);

static inline double decimal_to_double(decimal value) {
    return wide_to_double(value) / (double)DECIMAL_ONE;
}

#endif

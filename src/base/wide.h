/* 128-bit integers. Sums and products saturate, so an overflow reads as "more than any limit". */
#ifndef GCSOLVE_BASE_WIDE_H
#define GCSOLVE_BASE_WIDE_H

#include <stdbool.h>
#include <stdint.h>

__extension__ typedef __int128 wide;
__extension__ typedef unsigned __int128 uwide;

#define WIDE_MAX ((wide)(~(uwide)0 >> 1))

static inline wide wide_min(wide a, wide b) {
    return a < b ? a : b;
}

static inline wide wide_max(wide a, wide b) {
    return a > b ? a : b;
}

/* a + b, held within -WIDE_MAX..WIDE_MAX. */
static inline wide wide_add(wide a, wide b) {
    wide sum;
    if (__builtin_add_overflow(a, b, &sum))
        return a < 0 ? -WIDE_MAX : WIDE_MAX;
    return sum;
}

/* The slow paths of wide_mul and wide_gcd. Inlined, they would crowd the registers of each caller.
 */
wide wide_mul_slowly(wide a, wide b) __attribute__((const));
wide wide_gcd_slowly(wide a, wide b) __attribute__((const));

/* a * b, held within -WIDE_MAX..WIDE_MAX. */
static inline wide wide_mul(wide a, wide b) {
    if (a == (int64_t)a && b == (int64_t)b)
        return (wide)(int64_t)a * (int64_t)b;
    return wide_mul_slowly(a, b);
}

/* a / b rounded down, for a >= 0 and b > 0. Most operands fit the far quicker 64-bit division. */
static inline wide wide_div(wide a, wide b) {
    if ((uwide)(a | b) >> 64 == 0)
        return (uint64_t)a / (uint64_t)b;
    return a / b;
}

/* a / b rounded up, for b > 0; 0 when a <= 0. */
static inline wide wide_div_up(wide a, wide b) {
    return a <= 0 ? 0 : wide_div(a - 1, b) + 1;
}

/* For a, b >= 0. wide_gcd(0, b) is b. */
static inline wide wide_gcd(wide a, wide b) {
    if (b == 0)
        return a;
    if ((uwide)(a | b) >> 64 != 0)
        return wide_gcd_slowly(a, b);
    uint64_t larger = (uint64_t)a;
    uint64_t smaller = (uint64_t)b;
    for (uint64_t rest; (rest = larger % smaller) != 0; smaller = rest)
        larger = smaller;
    return smaller;
}

/* The nearest double. Most values take the far quicker 64-bit conversion. */
static inline double wide_to_double(wide value) {
    return value == (int64_t)value ? (double)(int64_t)value : (double)value;
}

#endif

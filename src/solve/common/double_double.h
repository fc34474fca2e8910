/* Floats of about 106 bits, each the sum of two doubles (Dekker). Prices must tell one hit in 10^15
 * apart, which a double cannot, and wider hardware types differ between machines. */
#ifndef GCSOLVE_SOLVE_COMMON_DOUBLE_DOUBLE_H
#define GCSOLVE_SOLVE_COMMON_DOUBLE_DOUBLE_H

#include "base/wide.h"

struct precise {
    double high, low;
};

/* The nearest double. Most values take the far quicker 64-bit conversion. */
static inline double wide_to_double(wide value) {
    return value == (int64_t)value ? (double)(int64_t)value : (double)value;
}

/* Rounds towards 0. The value must fit. */
static inline wide wide_of_double(double value) {
    return value > -0x1p62 && value < 0x1p62 ? (int64_t)value : (wide)value;
}

/* For a value within 2^126. */
static inline struct precise precise_of(wide value) {
    double high = wide_to_double(value);
    return (struct precise){high, wide_to_double(value - wide_of_double(high))};
}

/* Off by about 1 at most. The value must fit. */
static inline wide precise_whole(struct precise value) {
    return wide_of_double(value.high) + wide_of_double(value.low);
}

/* The exact sum of two doubles. */
static inline struct precise precise_sum(double a, double b) {
    double sum = a + b;
    double from_b = sum - a;
    return (struct precise){sum, (a - (sum - from_b)) + (b - from_b)};
}

/* Halves of 26 bits, whose products are exact. */
static inline struct precise precise_split(double value) {
    double scaled = value * (0x1p27 + 1);
    double high = scaled - (scaled - value);
    return (struct precise){high, value - high};
}

static inline struct precise precise_negate(struct precise a) {
    return (struct precise){-a.high, -a.low};
}

static inline struct precise precise_add(struct precise a, struct precise b) {
    struct precise sum = precise_sum(a.high, b.high);
    return precise_sum(sum.high, sum.low + a.low + b.low);
}

static inline struct precise precise_mul(struct precise a, struct precise b) {
    struct precise x = precise_split(a.high);
    struct precise y = precise_split(b.high);
    double high = a.high * b.high;
    double low = (x.high * y.high - high) + x.high * y.low + x.low * y.high + x.low * y.low;
    return precise_sum(high, low + a.high * b.low + a.low * b.high);
}

/* sum + a * b */
static inline struct precise precise_add_product(struct precise sum, struct precise a,
                                                 struct precise b) {
    return a.high == 0 || b.high == 0 ? sum : precise_add(sum, precise_mul(a, b));
}

static inline struct precise precise_div(struct precise a, struct precise b) {
    double first = a.high / b.high;
    struct precise rest = precise_add_product(a, b, (struct precise){-first, 0});
    return precise_sum(first, rest.high / b.high);
}

#endif

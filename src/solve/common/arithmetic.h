/* Whole-number questions whose plain working would pass 128 bits or take a step per cast. */
#ifndef GCSOLVE_SOLVE_COMMON_ARITHMETIC_H
#define GCSOLVE_SOLVE_COMMON_ARITHMETIC_H

#include "base/wide.h"

/* A quotient, rounded down. One that does not fit is WIDE_MAX, and not exact. */
struct quotient {
    wide whole;
    bool exact;
};

/* The slow path of scale. */
struct quotient scale_long(wide value, wide times, wide over);

/* value * times / over, for value, times >= 0 and 0 < over < 2^125. */
static inline struct quotient scale(wide value, wide times, wide over) {
    wide product = wide_mul(value, times);
    if (product == WIDE_MAX)
        return scale_long(value, times, over);
    wide whole = wide_div(product, over);
    return (struct quotient){whole, whole * over == product};
}

/* value mod modulus, from 0 to modulus - 1 also for a negative value. */
static inline wide residue(wide value, wide modulus) {
    if (value < 0)
        return value + wide_div_up(-value, modulus) * modulus;
    return value - wide_div(value, modulus) * modulus;
}

/* The least n >= 0 for which (start + n * stride) mod modulus is at most `width`. WIDE_MAX if there
 * is none, or if n * stride would not fit. `start` and `stride` may be negative. */
wide first_landing(wide start, wide stride, wide modulus, wide width);

#endif

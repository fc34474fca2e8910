#include "base/wide.h"

wide wide_mul_slowly(wide a, wide b) {
    wide product;
    if (__builtin_mul_overflow(a, b, &product))
        return (a < 0) != (b < 0) ? -WIDE_MAX : WIDE_MAX;
    return product;
}

wide wide_gcd_slowly(wide a, wide b) {
    return wide_gcd(b, a % b);
}

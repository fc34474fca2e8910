#include "solve/common/arithmetic.h"

static int bit_length(wide value) {
    uint64_t high = (uint64_t)(value >> 64);
    return high != 0 ? 128 - __builtin_clzll(high) : 64 - __builtin_clzll((uint64_t)value | 1);
}

/* Long multiplication, with the running product held as a quotient and a remainder. The digits of
 * `times` are as long as the divisor leaves room for. */
struct quotient scale_long(wide value, wide times, wide over) {
    const int bits = 126 - bit_length(over);
    const wide base = (wide)1 << bits;
    const wide part = residue(value, over);
    wide whole = 0;
    wide rest = 0;
    for (int shift = (bit_length(times) - 1) / bits * bits; shift >= 0; shift -= bits) {
        rest = rest * base + part * (times >> shift & (base - 1));
        wide digit = rest / over;
        whole = whole * base + digit;
        rest -= digit * over;
    }
    whole = wide_add(whole, wide_mul(value / over, times));
    return (struct quotient){whole, rest == 0 && whole != WIDE_MAX};
}

/* The least n for which n * stride mod modulus lies in low..high, where 0 < low <= high < modulus.
 * If the first lap misses the range, the number of laps answers the same question with `stride` as
 * the modulus, so this descends as Euclid's algorithm does. */
static wide first_within(wide stride, wide modulus, wide low, wide high) {
    if (stride == 0)
        return WIDE_MAX;
    wide first = wide_div_up(low, stride);
    wide past = first * stride;
    if (past <= high)
        return first;
    wide rest = modulus - wide_div(modulus, stride) * stride;
    wide laps = first_within(rest, stride, past - high, past - low);
    wide distance = wide_add(wide_mul(laps, modulus), low);
    return distance == WIDE_MAX ? WIDE_MAX : wide_div_up(distance, stride);
}

wide first_landing(wide start, wide stride, wide modulus, wide width) {
    /* Mirrored, since the remainder of a short step back is a long one, whose multiples overflow.
     */
    if (stride < 0)
        return first_landing(width - start, -stride, modulus, width);
    start = residue(start, modulus);
    if (start <= width)
        return 0;
    return first_within(residue(stride, modulus), modulus, modulus - start,
                        modulus - start + width);
}

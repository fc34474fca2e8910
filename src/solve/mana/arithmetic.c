#include "solve/mana/arithmetic.h"

/* Long multiplication, bit by bit, with the running product held as a quotient and a remainder. */
struct quotient scale_long(wide value, wide times, wide over) {
    const uwide divisor = (uwide)over;
    const uwide part = (uwide)value % divisor;
    wide whole = 0;
    uwide rest = 0;
    for (int bit = 126; bit >= 0; bit--) {
        whole *= 2;
        rest *= 2;
        if (rest >= divisor) {
            rest -= divisor;
            whole++;
        }
        rest += (times >> bit & 1) ? part : 0;
        if (rest >= divisor) {
            rest -= divisor;
            whole++;
        }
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
    wide laps = first_within(modulus % stride, stride, past - high, past - low);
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

#include "formula/fraction.h"

#include "base/words.h"
#include "columns/number.h"

#include <gmp.h>

_Static_assert(GMP_NUMB_BITS == 64, "a limb is 64 bits");

/* The bits that FRACTION_DIGITS_MAX digits can take. */
enum { BITS_MAX = FRACTION_DIGITS_MAX * 3322 / 1000 + 1 };

/* In lowest terms. GMP only reads it: its limbs are the arena's. */
struct large_fraction {
    mpq_t value;
};

static void keep_integer(struct arena *arena, mpz_ptr kept, mpz_srcptr value) {
    mp_size_t size = (mp_size_t)mpz_size(value);
    mpz_roinit_n(kept, ARENA_COPY(arena, mp_limb_t, mpz_limbs_read(value), size),
                 size * mpz_sgn(value));
}

/* GMP's own calls take a long, which has 32 bits on Windows. */
static bool get_word(mpz_srcptr value, int64_t *word) {
    return mpz_size(value) <= 1 &&
           !__builtin_mul_overflow(mpz_getlimbn(value, 0), mpz_sgn(value), word);
}

static void set_word(mpz_ptr number, int64_t word) {
    *mpz_limbs_write(number, 1) = word < 0 ? -(mp_limb_t)word : (mp_limb_t)word;
    mpz_limbs_finish(number, word < 0 ? -1 : 1);
}

static struct fraction keep(struct arena *arena, mpq_srcptr value) {
    struct fraction small = {0};
    if (get_word(mpq_numref(value), &small.top) && get_word(mpq_denref(value), &small.bottom))
        return small;
    struct large_fraction *large = ARENA_NEW(arena, struct large_fraction, 1);
    keep_integer(arena, mpq_numref(large->value), mpq_numref(value));
    keep_integer(arena, mpq_denref(large->value), mpq_denref(value));
    return (struct fraction){mpq_sgn(value), 1, large};
}

/* Keeps a value that is within the limit, and clears it either way. */
static bool finish(struct arena *arena, mpq_ptr value, struct fraction *result) {
    bool fits = mpz_sizeinbase(mpq_numref(value), 2) <= BITS_MAX &&
                mpz_sizeinbase(mpq_denref(value), 2) <= BITS_MAX;
    if (fits)
        *result = keep(arena, value);
    mpq_clear(value);
    return fits;
}

/* Initialises `number` to the value. */
static void load(mpq_ptr number, struct fraction value) {
    mpq_init(number);
    if (value.large) {
        mpq_set(number, value.large->value);
        return;
    }
    set_word(mpq_numref(number), value.top);
    set_word(mpq_denref(number), value.bottom);
    mpq_canonicalize(number);
}

struct fraction fraction_copy(struct arena *arena, struct fraction value) {
    return value.large ? keep(arena, value.large->value) : value;
}

struct fraction fraction_of_decimal(struct arena *arena, decimal value) {
    if (value == (int64_t)value) {
        struct fraction small = {(int64_t)value, (int64_t)DECIMAL_ONE, NULL};
        if (small.top % (int64_t)DECIMAL_ONE == 0)
            return fraction_whole(small.top / (int64_t)DECIMAL_ONE);
        for (; small.top % 10 == 0; small.bottom /= 10)
            small.top /= 10;
        return small;
    }
    mpq_t number;
    struct fraction result = {0};
    mpq_init(number);
    mpz_set_str(mpq_numref(number), show_whole(value).text, 10);
    set_word(mpq_denref(number), (int64_t)DECIMAL_ONE);
    mpq_canonicalize(number);
    finish(arena, number, &result);
    return result;
}

int fraction_compare(struct fraction a, struct fraction b) {
    if (!a.large && !b.large) {
        wide left = (wide)a.top * b.bottom;
        wide right = (wide)b.top * a.bottom;
        return (left > right) - (left < right);
    }
    mpq_t left;
    mpq_t right;
    load(left, a);
    load(right, b);
    int order = mpq_cmp(left, right);
    mpq_clears(left, right, NULL);
    return order;
}

/* Whether a size that a division cut short must go up by one. `half` says that at least a half was
 * cut off. */
static bool steps_away(int sign, enum rounding rounding, bool half) {
    return rounding == ROUND_HALF_AWAY ? half : (rounding == ROUND_UP) == (sign > 0);
}

/* Both round `value` times `scale` to a whole number, and return whether it was one already. */
static bool round_small(struct fraction value, int64_t scale, enum rounding rounding, wide *whole) {
    int sign = fraction_sign(value);
    wide size = (wide)value.top * sign * scale;
    wide quotient = value.bottom == 1 ? size : wide_div(size, value.bottom);
    wide rest = size - quotient * value.bottom;
    *whole =
        sign * (quotient + (rest != 0 && steps_away(sign, rounding, 2 * rest >= value.bottom)));
    return rest == 0;
}

static bool round_large(struct fraction value, int64_t scale, enum rounding rounding,
                        mpz_ptr whole) {
    mpz_srcptr bottom = mpq_denref(value.large->value);
    int sign = fraction_sign(value);
    mpz_t rest;
    mpz_init(rest);
    set_word(whole, sign * scale);
    mpz_mul(whole, whole, mpq_numref(value.large->value));
    mpz_tdiv_qr(whole, rest, whole, bottom);
    bool exact = mpz_sgn(rest) == 0;
    mpz_mul_2exp(rest, rest, 1);
    mpz_add_ui(whole, whole, !exact && steps_away(sign, rounding, mpz_cmp(rest, bottom) >= 0));
    mpz_mul_si(whole, whole, sign);
    mpz_clear(rest);
    return exact;
}

struct fraction fraction_round(struct arena *arena, struct fraction value, enum rounding rounding) {
    if (!value.large) {
        wide whole;
        round_small(value, 1, rounding, &whole);
        return fraction_whole((int64_t)whole);
    }
    mpq_t whole;
    mpq_init(whole);
    round_large(value, 1, rounding, mpq_numref(whole));
    value = keep(arena, whole);
    mpq_clear(whole);
    return value;
}

bool fraction_to_decimal(struct fraction value, enum rounding rounding, decimal *result) {
    return fraction_to_scaled(value, DECIMAL_ONE, rounding, result);
}

bool fraction_to_scaled(struct fraction value, wide one, enum rounding rounding, wide *result) {
    if (!value.large)
        return round_small(value, (int64_t)one, rounding, result);
    mpz_t whole;
    mpz_init(whole);
    bool exact = round_large(value, (int64_t)one, rounding, whole);
    uwide size = (uwide)mpz_getlimbn(whole, 1) << 64 | mpz_getlimbn(whole, 0);
    *result = fraction_sign(value) * (mpz_sizeinbase(whole, 2) < 128 ? (wide)size : WIDE_MAX);
    mpz_clear(whole);
    return exact;
}

/* False if the result does not fit. */
static bool apply_small(enum arithmetic arithmetic, struct fraction a, struct fraction b,
                        struct fraction *result) {
    wide top;
    wide bottom = (wide)a.bottom * b.bottom;
    if (arithmetic == MULTIPLY) {
        top = (wide)a.top * b.top;
    } else if (arithmetic == DIVIDE) {
        top = (wide)a.top * b.bottom * fraction_sign(b);
        bottom = (wide)a.bottom * b.top * fraction_sign(b);
    } else {
        wide second = (wide)b.top * a.bottom;
        top = (wide)a.top * b.bottom + (arithmetic == ADD ? second : -second);
    }
    *result = (struct fraction){(int64_t)top, (int64_t)bottom, NULL};
    return result->top == top && result->bottom == bottom;
}

bool fraction_apply(struct arena *arena, enum arithmetic arithmetic, struct fraction a,
                    struct fraction b, struct fraction *result) {
    static void (*const operations[])(mpq_ptr, mpq_srcptr, mpq_srcptr) = {
        [ADD] = mpq_add, [SUBTRACT] = mpq_sub, [MULTIPLY] = mpq_mul, [DIVIDE] = mpq_div};
    if (!a.large && !b.large && apply_small(arithmetic, a, b, result))
        return true;
    mpq_t left;
    mpq_t right;
    load(left, a);
    load(right, b);
    operations[arithmetic](left, left, right);
    mpq_clear(right);
    return finish(arena, left, result);
}

/* By squaring, so that a power that is too large fails within a few steps. */
bool fraction_power(struct arena *arena, struct fraction base, wide exponent,
                    struct fraction *result) {
    *result = fraction_whole(1);
    for (wide left = exponent < 0 ? -exponent : exponent; left != 0; left >>= 1)
        if (((left & 1) && !fraction_apply(arena, MULTIPLY, *result, base, result)) ||
            (left > 1 && !fraction_apply(arena, MULTIPLY, base, base, &base)))
            return false;
    return exponent >= 0 || fraction_apply(arena, DIVIDE, fraction_whole(1), *result, result);
}

bool fraction_take(struct arena *arena, struct span *text, const char *marks,
                   struct fraction *result) {
    char digits[FRACTION_DIGITS_MAX + 2] = "0";
    size_t count = 0;
    size_t point = SIZE_MAX;
    for (; text->length != 0; *text = span_from(*text, 1)) {
        char byte = text->bytes[0];
        if (!is_digit(byte) && !span_has(span_of(marks), byte))
            break;
        if (byte == '.' || byte == ',')
            point = count;
        if (is_digit(byte) && count == FRACTION_DIGITS_MAX)
            return false;
        if (is_digit(byte))
            digits[++count] = byte;
    }
    int64_t exponent = 0;
    take_exponent(text, &exponent);
    if (point != SIZE_MAX)
        exponent -= (int64_t)(count - point);
    mpq_t whole;
    struct fraction scale;
    mpq_init(whole);
    mpz_set_str(mpq_numref(whole), digits, 10);
    return finish(arena, whole, result) &&
           fraction_power(arena, fraction_whole(10), exponent, &scale) &&
           fraction_apply(arena, MULTIPLY, *result, scale, result);
}

/* Exact fractions. A small one is two machine words; GMP works on the others, whose digits are then
 * kept in an arena, so that nothing needs freeing. */
#ifndef GCSOLVE_FORMULA_FRACTION_H
#define GCSOLVE_FORMULA_FRACTION_H

#include "base/arena.h"
#include "base/decimal.h"

/* The most digits above or below the line, in lowest terms. */
enum { FRACTION_DIGITS_MAX = 5000 };

struct large_fraction;

struct fraction {
    int64_t top, bottom;                /* not always in lowest terms; `bottom` is above 0 */
    const struct large_fraction *large; /* if set, `top` is just its sign */
};

enum arithmetic { ADD, SUBTRACT, MULTIPLY, DIVIDE };
enum rounding { ROUND_DOWN, ROUND_UP, ROUND_HALF_AWAY };

static inline struct fraction fraction_whole(int64_t value) {
    return (struct fraction){value, 1, NULL};
}

static inline int fraction_sign(struct fraction value) {
    return (value.top > 0) - (value.top < 0);
}

struct fraction fraction_of_decimal(struct arena *arena, decimal value);

/* A copy that lives in the arena. */
struct fraction fraction_copy(struct arena *arena, struct fraction value);

/* Below 0, 0 or above 0 as `a` is below, at or above `b`. */
int fraction_compare(struct fraction a, struct fraction b);

/* The nearest whole number in that direction. */
struct fraction fraction_round(struct arena *arena, struct fraction value, enum rounding rounding);

/* The value in millionths, held within +-WIDE_MAX. Returns whether that needed no rounding. */
bool fraction_to_decimal(struct fraction value, enum rounding rounding, decimal *result);

/* The same in parts of `one`, which is at most CHANCE_ONE. */
bool fraction_to_scaled(struct fraction value, wide one, enum rounding rounding, wide *result);

/* The rest return false for a result past FRACTION_DIGITS_MAX. None may divide by zero. */

bool fraction_apply(struct arena *arena, enum arithmetic arithmetic, struct fraction a,
                    struct fraction b, struct fraction *result);

bool fraction_power(struct arena *arena, struct fraction base, wide exponent,
                    struct fraction *result);

/* Takes digits, and any exponent after them, off the front of `text`: 12.5 or 1,25E-3. The last
 * point or comma is the decimal mark, and the others of `marks` group thousands. */
bool fraction_take(struct arena *arena, struct span *text, const char *marks,
                   struct fraction *result);

#endif

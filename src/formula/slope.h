/* Whether a formula's value is sure to move one way as the last axis of a sweep does. */
#ifndef GCSOLVE_FORMULA_SLOPE_H
#define GCSOLVE_FORMULA_SLOPE_H

#include "formula/scope.h"

/* SLOPE_RISES means that it never falls. The values are sets: see slope_join. */
enum slope { SLOPE_FLAT = 0, SLOPE_RISES = 1, SLOPE_FALLS = 2, SLOPE_UNKNOWN = 3 };

/* The slope that holds for both of two things. */
static inline enum slope slope_join(enum slope a, enum slope b) {
    return (enum slope)(a | b);
}

/* The slope of all the slot's items, from one scope to another that differs only in that axis. */
enum slope slope_between(struct scope *low, struct scope *high, int slot);

#endif

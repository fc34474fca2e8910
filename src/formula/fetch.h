/* The values that formulas start from: cells, settings and varied values. */
#ifndef GCSOLVE_FORMULA_FETCH_H
#define GCSOLVE_FORMULA_FETCH_H

#include "formula/scope.h"

/* The value of a slot that is no formula, or NULL with a diagnostic. */
const struct value *fetch(struct scope *scope, const struct slot *slot);

#endif

/* The values that formulas start from: cells, settings and varied values. */
#ifndef GCSOLVE_FORMULA_FETCH_H
#define GCSOLVE_FORMULA_FETCH_H

#include "formula/scope.h"

/* The value of a slot that is no formula, or NULL with a diagnostic. */
const struct value *fetch(struct scope *scope, const struct slot *slot);

/* A cell of a row of any table, as typed or as it is varied. NULL with a diagnostic. */
struct value *fetch_cell(struct scope *scope, struct arena *arena, const struct sheet *sheet,
                         const struct record *record, int cell, const struct varied *varied,
                         bool single);

#endif

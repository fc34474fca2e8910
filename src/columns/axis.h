/* One --vary: a numeric column, one item of it, or a variable or cell of the formulas, and the
 * values that it takes. */
#ifndef GCSOLVE_COLUMNS_AXIS_H
#define GCSOLVE_COLUMNS_AXIS_H

#include "base/diagnostic.h"
#include "rules/column.h"

struct axis {
    enum column column; /* COLUMN_NONE for a variable or a cell */

    struct span item;  /* the Fireball of damage[Fireball]; empty for the whole column */
    struct span label; /* its header in the output */
    struct span name;  /* as typed, without the item */
    int64_t count;
    decimal from, step;    /* of a range; the step may be negative */
    const decimal *listed; /* NULL for a range */
};

/* Sets `label`, `name`, `item` and `column` from the text before the =. */
void axis_name(struct arena *arena, struct span label, struct axis *axis);

/* Reads COLUMN=FROM..TO:STEP or COLUMN=A,B,C. The step is 1 if it is left out. */
bool axis_read(struct arena *arena, const char *text, struct axis *axis,
               struct diagnostic *diagnostic);

static inline decimal axis_value(const struct axis *axis, int64_t index) {
    return axis->listed ? axis->listed[index] : axis->from + axis->step * index;
}

/* That value as a plain number. */
static inline struct shown axis_show(const struct axis *axis, int64_t index) {
    return show_scaled(axis_value(axis, index), column_one(axis->column));
}

static inline bool axis_is_column(const struct axis *axis) {
    return axis->column != COLUMN_NONE && axis->item.length == 0;
}

#endif

/* One roll as people write it: 12, 8-12, 8~12, 8..12, 2d6+3. */
#ifndef GCSOLVE_COLUMNS_CHANCE_ROLL_TEXT_H
#define GCSOLVE_COLUMNS_CHANCE_ROLL_TEXT_H

#include "columns/field.h"

/* `least` plus `dice` draws that are each uniform over 0, 1, ... `sides` - 1. */
struct rolled {
    decimal least; /* NO_VALUE for a blank */
    int64_t dice, sides;
};

/* Splits a field that is not blank into normalised rolls. `length` is a hint, or 0. */
enum splitting roll_split(struct reading_row *row, const struct field *field, enum column column,
                          int length, struct list *list);

bool roll_read(struct reading_row *row, enum column column, struct item item, char mark,
               struct rolled *rolled);

/* Makes the roll a range from its `least` to `most`. */
bool roll_extend(struct reading_row *row, enum column column, decimal most, struct rolled *rolled);

#endif

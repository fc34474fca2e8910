/* One roll as people write it: 12, 8-12, 8~12, 8..12, 2d6+3, 1d8+1d6. */
#ifndef GCSOLVE_COLUMNS_ROLL_TEXT_H
#define GCSOLVE_COLUMNS_ROLL_TEXT_H

#include "base/text.h"
#include "columns/field.h"

/* Splits a field that is not blank into normalised rolls. `length` is a hint, or 0. */
enum splitting roll_split(struct reading_row *row, const struct field *field, enum column column,
                          int length, struct list *list);

/* A blank has NO_VALUE as its least. */
bool roll_read(struct reading_row *row, enum column column, struct item item, char mark,
               struct rolled *rolled);

/* Makes the roll a range from its `least` to `most`. */
bool roll_extend(struct reading_row *row, enum column column, decimal most, struct rolled *rolled);

/* Writes a roll so that roll_read gives it back, as number_write does a number. */
void roll_write(struct text *text, struct rolled rolled, char mark, bool mark_is_sure);

#endif

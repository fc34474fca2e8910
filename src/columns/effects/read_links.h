/* The columns that link skills to each other: `group`, `boosts` and `after`. */
#ifndef GCSOLVE_COLUMNS_EFFECTS_READ_LINKS_H
#define GCSOLVE_COLUMNS_EFFECTS_READ_LINKS_H

#include "columns/field.h"

/* `scenario` already has its names. `fields` has one for each column. */
bool links_read(struct reading_row *row, const struct field *fields, struct scenario *scenario);

#endif

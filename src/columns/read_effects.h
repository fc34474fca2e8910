/* The columns of RULE_EFFECTS that name skills, and the checks across its columns. */
#ifndef GCSOLVE_COLUMNS_READ_EFFECTS_H
#define GCSOLVE_COLUMNS_READ_EFFECTS_H

#include "columns/field.h"

/* `scenario` already has its numbers and its names. */
bool effects_read(struct reading_row *row, const struct fields *fields, struct scenario *scenario);

#endif

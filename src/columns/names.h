/* The `skills` and `targets` columns. */
#ifndef GCSOLVE_COLUMNS_NAMES_H
#define GCSOLVE_COLUMNS_NAMES_H

#include "columns/field.h"

/* Gives the scenario's skills or targets their names, each one distinct. */
bool names_read(struct reading_row *row, const struct field *field, enum column column,
                struct scenario *scenario);

#endif

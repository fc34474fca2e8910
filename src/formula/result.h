/* From a formula's value to the text of a column, which the column's own reader then checks. */
#ifndef GCSOLVE_FORMULA_RESULT_H
#define GCSOLVE_FORMULA_RESULT_H

#include "columns/write_cell.h"
#include "formula/scope.h"

/* How results are written: as they will stand in the output. */
struct result_writer {
    struct text *buffer;
    struct cell_style style;
    column_mask rounded; /* the columns in which a result had to be rounded */
};

/* Works a column out, rounded in the player's favour. The text lives in the scope's `keep`. A
 * diagnostic names the column. */
bool result_write(struct scope *scope, struct computed computed, struct result_writer *writer,
                  struct span *text);

/* The notation in which such text is read. */
struct notation result_notation(struct cell_style style);

#endif

/* Aligns the rows of the `table` format. The first thousand rows set the widths, so that memory
 * does not grow with the file; a later, wider cell widens its column from there on. */
#ifndef GCSOLVE_SHEET_TEXT_TABLE_H
#define GCSOLVE_SHEET_TEXT_TABLE_H

#include "sheet/writer.h"

extern const struct record_sink text_table_sink;

#endif

/* Aligns the rows of the `table` format. The first thousand rows set the widths, so that memory
 * does not grow with the file; a later, wider cell widens its column from there on. */
#ifndef GCSOLVE_SHEET_TEXT_TABLE_H
#define GCSOLVE_SHEET_TEXT_TABLE_H

#include "sheet/format.h"

struct table {
    const struct style *style;
    size_t *widths; /* per column, zeroed; the caller's */
    bool rule_due;  /* the first row is a header, and is to be underlined */
    struct text held;
    int64_t rows;
};

/* Takes whole rows from format_header and format_row, and adds those that are ready to `text`. */
void table_add(struct table *table, struct span rows, struct text *text);

/* Adds the rows that are still held. */
void table_finish(struct table *table, struct text *text);

#endif

/* What must be known of a whole sheet before its first row is given out. Its width, since a note
 * beside row 5,000 makes a column of the header, as it does in CSV; and its merged ranges, which
 * the file lists after the rows. */
#ifndef GCSOLVE_SHEET_XLSX_OUTLINE_H
#define GCSOLVE_SHEET_XLSX_OUTLINE_H

#include "sheet/xlsx/worksheet.h"

/* `sheet` is newly open at `part`. Every byte is inflated, so a bad archive fails here. */
bool outline_read(struct worksheet *sheet, const char *part, struct merges *merges, int *width);

#endif

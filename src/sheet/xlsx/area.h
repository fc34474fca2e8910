/* References to cells, such as C7 and $C$7:E9. */
#ifndef GCSOLVE_SHEET_XLSX_AREA_H
#define GCSOLVE_SHEET_XLSX_AREA_H

#include "sheet/xlsx/package.h"

/* Columns count from 0, and rows from 1. The ends belong to it. */
struct area {
    int left, right;
    int first, last;
};

/* Takes the letters off the front of a reference such as C7. Returns their column, from 0: -1 if
 * there are none, and XLSX_COLUMNS or more if it is past the last. */
int take_column(const char **reference);

/* Takes a range such as C7:E9 off the front. False if there is none that fits in a sheet. */
bool take_area(const char **reference, struct area *area);

#endif

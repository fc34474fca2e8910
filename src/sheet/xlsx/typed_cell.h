/* A cell's text as a workbook stores it. It becomes a number only if a spreadsheet will show the
 * same text for it, so an id such as 007, or one of 18 digits, stays text. So does 1.10, which
 * would be read back as 1.1, unless it is known to be a quantity. */
#ifndef GCSOLVE_SHEET_XLSX_TYPED_CELL_H
#define GCSOLVE_SHEET_XLSX_TYPED_CELL_H

#include "sheet/xlsx/values.h"

enum shape { SHAPE_TEXT, SHAPE_GENERAL, SHAPE_FIXED, SHAPE_GROUPED, SHAPE_PERCENT, SHAPES };

struct typed_cell {
    enum shape shape;
    int places; /* to be shown; 0 for text and the General format */
    double value;
};

struct typed_cell type_cell(struct span cell, char mark, bool quantity);

/* Adds the cell with _xHHHH_ for what XML cannot hold. Returns its length in UTF-16 units. */
size_t escape_text(struct text *text, struct span cell);

#endif

/* One sheet of a workbook that is being written: typed cells, colours, a header and widths. Its XML
 * goes to a temporary file. */
#ifndef GCSOLVE_SHEET_XLSX_OUT_SHEET_H
#define GCSOLVE_SHEET_XLSX_OUT_SHEET_H

#include "sheet/xlsx/out_styles.h"

#include <stdio.h>

/* What the sheets of one workbook share. */
struct palette {
    char mark; /* the decimal mark in the cells that it is given */
    struct diagnostic *diagnostic;
    int64_t replaced; /* cells whose text was too long */
    struct out_styles styles;
};

struct out_sheet {
    struct palette *palette;
    const char *name;
    FILE *file;
    struct text xml; /* not yet in the file */
    int rows, columns;
    struct shown row_number;
    bool has_header;
    uint8_t widths[XLSX_COLUMNS];
    bool quantities[XLSX_COLUMNS], hidden[XLSX_COLUMNS]; /* the caller may set these */
};

/* `name` is a plain word. Call out_sheet_free whatever this returns. */
bool out_sheet_open(struct out_sheet *sheet, struct palette *palette, const char *name,
                    int columns);

/* Ends the present row, and begins the next. */
bool out_sheet_add_row(struct out_sheet *sheet, bool hidden);

/* A row's cells come from left to right. A text too long for a cell gives way to one that says so.
 */
void out_sheet_put(struct out_sheet *sheet, int column, struct span cell, enum cell_colour colour);

/* Completes the file. Fits the columns, and freezes the header and the first columns. */
bool out_sheet_finish(struct out_sheet *sheet, int frozen_columns);

/* Safe on a zeroed sheet. */
void out_sheet_free(struct out_sheet *sheet);

#endif

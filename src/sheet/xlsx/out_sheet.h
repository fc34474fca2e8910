/* One sheet of a workbook that is being written: typed cells, colours, a header and widths. */
#ifndef GCSOLVE_SHEET_XLSX_OUT_SHEET_H
#define GCSOLVE_SHEET_XLSX_OUT_SHEET_H

#include "sheet/xlsx/values.h"

#include <xlsxwriter.h>

/* How a cell is stored and shown. */
enum shape { SHAPE_TEXT, SHAPE_GENERAL, SHAPE_FIXED, SHAPE_GROUPED, SHAPE_PERCENT, SHAPES };

enum cell_colour {
    COLOUR_PLAIN,
    COLOUR_GOOD,
    COLOUR_UNSURE,
    COLOUR_BAD,
    COLOUR_NEUTRAL,
    COLOUR_HEADER,
    CELL_COLOURS
};

/* What the sheets of one workbook share. */
struct palette {
    lxw_workbook *workbook;
    char mark; /* the decimal mark in the cells that it is given */
    struct diagnostic *diagnostic;
    int64_t cells;      /* written so far */
    int64_t replaced;   /* of those, the ones whose text was too long */
    struct text string; /* scratch */
    lxw_format
        *formats[CELL_COLOURS][SHAPES][XLSX_DIGITS + 1]; /* by places; made when first used */
};

struct out_sheet {
    struct palette *palette;
    lxw_worksheet *worksheet;
    int rows, columns;
    bool has_header;
    uint8_t widths[XLSX_COLUMNS];
    bool quantities[XLSX_COLUMNS], hidden[XLSX_COLUMNS]; /* the caller may set these */
};

/* The colour of a status, verdict or difference. */
enum cell_colour colour_of(struct span word);

bool out_sheet_open(struct out_sheet *sheet, struct palette *palette, const char *name,
                    int columns);

/* Rows come in order: fill one, then add 1 to `rows`. A text too long for a cell gives way to
 * one that says so. */
bool out_sheet_put(struct out_sheet *sheet, int column, struct span cell, enum cell_colour colour);

/* Hides the row that is to be filled next. */
bool out_sheet_hide_row(struct out_sheet *sheet);

/* Fits the columns, and freezes the header and the first columns. */
bool out_sheet_finish(struct out_sheet *sheet, int frozen_columns);

#endif

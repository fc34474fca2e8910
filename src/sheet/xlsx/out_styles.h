/* The styles of a workbook that is being written: those that its cells use, in that order. */
#ifndef GCSOLVE_SHEET_XLSX_OUT_STYLES_H
#define GCSOLVE_SHEET_XLSX_OUT_STYLES_H

#include "sheet/xlsx/values.h"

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

struct cell_style {
    enum shape shape;
    int places; /* to be shown; 0 for text and the General format */
    enum cell_colour colour;
};

/* A zeroed struct has only the default, a plain number, whose index is 0. */
struct out_styles {
    int indexes[SHAPES][XLSX_DIGITS + 1][CELL_COLOURS];                /* 0 until it is used */
    struct cell_style used[SHAPES * (XLSX_DIGITS + 1) * CELL_COLOURS]; /* from index 1 on */
    int count;
};

/* The colour of a status, verdict or difference. */
enum cell_colour colour_of(struct span word);

/* What a cell names the style by. */
int out_styles_index(struct out_styles *styles, struct cell_style style);

/* Adds the XML of the styles part. */
void out_styles_write(const struct out_styles *styles, struct text *xml);

#endif

/* A workbook stores percentages, dates and times as plain numbers. Only a cell's style tells. */
#ifndef GCSOLVE_SHEET_XLSX_STYLES_H
#define GCSOLVE_SHEET_XLSX_STYLES_H

#include "sheet/xlsx/package.h"

enum look { LOOK_PLAIN, LOOK_PERCENT, LOOK_DATE, LOOK_TIME };

/* Adds to `looks` one byte, an enum look, for each style that a cell can name. */
bool styles_read(struct text *looks, const struct package *package, const char *part);

/* How a format code such as 0.0% or d-mmm shows a positive number. */
enum look look_of_code(const char *code);

#endif

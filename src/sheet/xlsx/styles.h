/* A workbook stores percentages, dates and times as plain numbers. Only a cell's style tells. */
#ifndef GCSOLVE_SHEET_XLSX_STYLES_H
#define GCSOLVE_SHEET_XLSX_STYLES_H

#include "sheet/xlsx/package.h"

enum look {
    LOOK_PLAIN,
    LOOK_PERCENT,      /* 0.5 shows as 50% */
    LOOK_PERCENT_SIGN, /* 0.5 shows as 0.5% */
    LOOK_MILLISECONDS,
    LOOK_MINUTES,
    LOOK_HOURS,
    LOOK_FRAMES, /* or ticks, whose length only the game knows */
    LOOK_DATE,   /* from here on, the number counts days */
    LOOK_TIME,
    LOOK_DURATION, /* a time with seconds, and with no AM or PM */
};

/* Adds to `looks` one byte, an enum look, for each style that a cell can name. */
bool styles_read(struct text *looks, const struct package *package, const char *part);

/* How a format code such as 0.0% or d-mmm shows a positive number. */
enum look look_of_code(const char *code);

#endif

/* A workbook stores percentages, dates and times as plain numbers. Only a cell's style tells. */
#ifndef GCSOLVE_SHEET_XLSX_STYLES_H
#define GCSOLVE_SHEET_XLSX_STYLES_H

#include "sheet/xlsx/package.h"

enum number_format {
    SHOWN_PLAIN,
    SHOWN_PERCENT,      /* 0.5 shows as 50% */
    SHOWN_PERCENT_SIGN, /* 0.5 shows as 0.5% */
    SHOWN_MILLISECONDS,
    SHOWN_MINUTES,
    SHOWN_HOURS,
    SHOWN_FRAMES, /* or ticks, whose length only the game knows */
    SHOWN_DATE,   /* from here on, the number counts days */
    SHOWN_TIME,
    SHOWN_DURATION, /* a time with seconds, and with no AM or PM */
};

/* Adds to `formats` one byte, an enum number_format, for each style that a cell can name. */
bool styles_read(struct text *formats, const struct package *package, const char *part);

/* How a format code such as 0.0% or d-mmm shows a positive number. */
enum number_format number_format_of_code(const char *code);

#endif

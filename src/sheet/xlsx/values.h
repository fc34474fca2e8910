/* A workbook's stored numbers as the text that a CSV file would hold. It stores percentages, dates
 * and times as plain numbers, and only a cell's style tells. */
#ifndef GCSOLVE_SHEET_XLSX_VALUES_H
#define GCSOLVE_SHEET_XLSX_VALUES_H

#include "base/array.h"
#include "sheet/record.h"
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

/* Adds to `formats` an enum number_format for each style that a cell can name. */
bool styles_read(struct array *formats, const struct package *package, const char *part);

/* A spreadsheet keeps and shows this many digits. Any more in a file are a double's noise. */
enum { XLSX_DIGITS = 15 };

struct spelling {
    char mark;      /* the decimal mark */
    bool from_1904; /* the epoch of dates */
    bool timed;     /* the cell is read as a length of time */
};

/* Adds a number in full, a percentage with its sign, or a date or time in ISO 8601.
 * A timed cell gets the unit of its format. Adds nothing, and gives CELL_ERROR, for no number. */
enum cell_type value_write(struct text *text, struct span stored, enum number_format format,
                           struct spelling spelling);

#endif

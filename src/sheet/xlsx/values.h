/* A workbook's stored numbers as the text that a CSV file would hold. */
#ifndef GCSOLVE_SHEET_XLSX_VALUES_H
#define GCSOLVE_SHEET_XLSX_VALUES_H

#include "sheet/record.h"
#include "sheet/xlsx/styles.h"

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

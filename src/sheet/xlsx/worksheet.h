/* Parses the XML of one sheet, a row at a time. */
#ifndef GCSOLVE_SHEET_XLSX_WORKSHEET_H
#define GCSOLVE_SHEET_XLSX_WORKSHEET_H

#include "sheet/xlsx/merges.h"
#include "sheet/xlsx/strings.h"
#include "sheet/xlsx/values.h"

/* The attribute `t` of a cell. */
enum stored { STORED_NUMBER, STORED_SHARED, STORED_TEXT, STORED_TRUTH, STORED_ERROR, STORED_DATE };

struct open_cell {
    int column; /* -1 before a row's first */
    enum stored stored;
    enum number_format format;
    bool has_value, has_formula, has_runs;
};

struct worksheet {
    /* The caller sets these. */
    struct strings strings;
    struct text formats;
    struct spelling spelling;
    const enum time_use *timed; /* per column: see struct spelling */
    int timed_count;
    bool uncalculated, stale; /* see struct contents */
    struct merges *merges;    /* where to note the merged ranges, or NULL */

    struct part part;
    int line; /* the row's number */
    bool in_data, in_cell;
    bool unplaced; /* some cell has not said where it stands */
    struct open_cell cell;
    struct text value, formula;
    struct runs runs;
    struct row row;
    struct row_traits traits;
    bool hidden_columns[XLSX_COLUMNS]; /* noted along with the merged ranges */
};

/* Starts, or starts again, from the first row. */
bool worksheet_open(struct worksheet *sheet, const struct package *package, const char *part);

/* Leaves the next row that has a value in `row`. */
enum reading worksheet_next(struct worksheet *sheet);

void worksheet_free(struct worksheet *sheet);

#endif

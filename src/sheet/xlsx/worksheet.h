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
    enum look look;
    bool has_value, has_formula, has_runs;
};

struct worksheet {
    /* The caller sets these. */
    struct strings strings;
    struct text looks;
    struct spelling spelling;
    bool uncalculated;
    struct merges *merges; /* where to note the merged ranges, or NULL */

    struct part part;
    int line; /* the row's number */
    bool in_data, in_cell;
    bool unplaced; /* some cell has not said where it stands */
    struct open_cell cell;
    struct text value, formula;
    struct runs runs;
    struct row row;
};

/* Starts, or starts again, from the first row. */
bool worksheet_open(struct worksheet *sheet, const struct package *package, const char *part);

/* Leaves the next row that has a value in `row`. */
enum reading worksheet_next(struct worksheet *sheet);

void worksheet_free(struct worksheet *sheet);

/* Takes the letters off the front of a reference such as C7. Returns their column, from 0: -1 if
 * there are none, and XLSX_COLUMNS or more if it is past the last. */
int take_column(const char **reference);

#endif

/* A merged range stores its value once. This repeats it down the range's first column, so that a
 * kit's name beside its five skills belongs to each, while a title across the top stays one cell.
 */
#ifndef GCSOLVE_SHEET_XLSX_MERGES_H
#define GCSOLVE_SHEET_XLSX_MERGES_H

#include "sheet/xlsx/area.h"
#include "sheet/xlsx/row.h"

/* The value of the range that is open in one column. */
struct carried {
    struct text text;
    enum cell_type type;
    int first, last, right;
};

struct merges {
    struct text ranges; /* an array of struct area */
    size_t next;        /* the first that has not begun */
    int last;           /* the last row of any that has */
    struct carried columns[XLSX_COLUMNS];
    int width; /* of `columns` in use */
    struct row row;
    uint8_t merged[XLSX_COLUMNS];
};

bool merges_note(struct merges *merges, struct area range, struct diagnostic *diagnostic);

/* Comes after the last merges_note, and before each pass over the rows. */
void merges_rewind(struct merges *merges);

/* Takes each row in turn, and puts the values of the ranges in it. */
bool merges_fill(struct merges *merges, struct record *record, struct diagnostic *diagnostic);

void merges_free(struct merges *merges);

#endif

/* What marks a row as the totals of those above it: a table's definition, or a formula. */
#ifndef GCSOLVE_SHEET_XLSX_TOTALS_H
#define GCSOLVE_SHEET_XLSX_TOTALS_H

#include "base/array.h"
#include "sheet/record.h"
#include "sheet/xlsx/package.h"

/* If the table in this part has a totals row, adds it to `totals`, an array of struct area. */
bool totals_read_table(struct array *totals, const struct package *package, const char *part);

/* Marks the record's cells that are in such a row. */
void totals_mark(const struct array *totals, struct record *record);

/* Marks a row whose formula, in this cell, sums up the cells above. */
void totals_note_formula(struct span formula, int column, int line, struct row_traits *traits);

#endif

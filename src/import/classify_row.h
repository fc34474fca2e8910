/* Telling a sheet's data rows from its titles, comments and rows of types. */
#ifndef GCSOLVE_IMPORT_CLASSIFY_ROW_H
#define GCSOLVE_IMPORT_CLASSIFY_ROW_H

#include "import/bound_sheet.h"

enum row_sort { ROW_DATA, ROW_HEADER, ROW_TITLE, ROW_COMMENT, ROW_LABELS, ROW_EMPTY, ROW_SORTS };

/* What a row of the sheet is. One that holds a scenario is always ROW_DATA. */
enum row_sort record_sort(struct arena *arena, const struct sheet *sheet,
                          const struct record *record);

/* If the row is one of types or units, gives its units to the columns that have none. */
void record_learn_units(struct arena *arena, struct sheet *sheet, const struct record *record);

/* What can be told before the header is known. */
bool record_is_empty(const struct record *record);
bool record_is_comment(const struct record *record);
bool cell_starts_like_number(struct arena *arena, struct span cell);

#endif

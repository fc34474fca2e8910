/* Rows of a workbook that have numbers, and yet are no data of their own. */
#ifndef GCSOLVE_IMPORT_WORKBOOK_ROWS_H
#define GCSOLVE_IMPORT_WORKBOOK_ROWS_H

#include "import/bound_sheet.h"

/* A sum alone is not enough, since a combo's damage may be that of the skills above it. */
bool row_is_totals(const struct sheet *sheet, const struct record *record);

/* Whether a skill or kit is merged down over this row, which adds nothing that is read. The rows of
 * other tables are written back, so they all stay. */
bool row_continues(const struct sheet *sheet, const struct record *record);

/* Whether a skill is merged down over this row, and only numbers of its own tell the two apart. */
bool row_splits_skill(const struct sheet *sheet, const struct record *record);

#endif

/* A workbook's header of two rows, such as Damage merged over Min and Max. */
#ifndef GCSOLVE_IMPORT_HEADER_LEVELS_H
#define GCSOLVE_IMPORT_HEADER_LEVELS_H

#include "import/bound_sheet.h"

/* If the sheet's header makes such a pair with the row before or after it, gives it the names that
 * the two spell together. A row that is not there has no cells. */
void header_join_levels(struct arena *arena, struct sheet *sheet, const struct record *before,
                        const struct record *after);

#endif

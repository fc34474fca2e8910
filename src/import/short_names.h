/* The header `stats.hp`, which an inner object of JSON gives, is `hp` too if that is unique. */
#ifndef GCSOLVE_IMPORT_SHORT_NAMES_H
#define GCSOLVE_IMPORT_SHORT_NAMES_H

#include "import/bound_sheet.h"

/* Binds the sheet's header, with such cells under both their names. */
bool bind_with_short_names(struct arena *arena, struct sheet *sheet, struct diagnostic *diagnostic);

/* Whether a sheet that is bound as it stands is a result made from JSON: it has hp only under such
 * a name. In any other CSV or workbook, a header with a dot passes through. */
bool needs_short_names(struct arena *arena, const struct sheet *sheet);

/* The header under which a result shows a cell, so that the same column or formula finds it when it
 * is read back: the short name, unless needs_short_names will hold for the result. */
struct span header_in_result(struct arena *arena, const struct sheet *sheet, int cell);

#endif

/* --columns: which columns of a sheet are written, and in what order. */
#ifndef GCSOLVE_SHEET_CHOOSE_COLUMNS_H
#define GCSOLVE_SHEET_CHOOSE_COLUMNS_H

#include "base/arena.h"
#include "base/diagnostic.h"
#include "sheet/format.h"

/* Narrows the style to `names`, a list with commas that is matched as headers are. Its rows still
 * come with all their cells. */
bool choose_columns(struct arena *arena, struct style *style, const char *names,
                    struct diagnostic *diagnostic);

#endif

/* Findings on the enemy and the matchups that stand out from the rest. */
#ifndef GCSOLVE_VIEW_PAGE_OUTLIERS_H
#define GCSOLVE_VIEW_PAGE_OUTLIERS_H

#include "view/page/grid.h"

/* Adds list items, if there is anything to say. The grid must be ranked. */
void outliers_write(struct text *page, struct grid *grid);

#endif

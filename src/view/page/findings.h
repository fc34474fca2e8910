/* What the page opens with: what a designer would otherwise have to read off the heat map. */
#ifndef GCSOLVE_VIEW_PAGE_FINDINGS_H
#define GCSOLVE_VIEW_PAGE_FINDINGS_H

#include "view/page/grid.h"

/* The grid must be ranked. `skills` has a list (see idle.h) for the rows without a kit, and then
 * one for each kit. */
void findings_write(struct text *page, struct grid *grid, const struct text *skills);

#endif

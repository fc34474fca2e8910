/* The page's heat map: kits by enemies, or where no enemy meets two kits, a tile for each row. */
#ifndef GCSOLVE_VIEW_PAGE_HEAT_H
#define GCSOLVE_VIEW_PAGE_HEAT_H

#include "view/page/matchups.h"

/* The matchups must be ranked. */
void heat_write(struct text *page, struct matchups *matchups);

#endif

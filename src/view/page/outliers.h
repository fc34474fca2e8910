/* The findings on the enemy and the matchups that stand out from the rest. */
#ifndef GCSOLVE_VIEW_PAGE_OUTLIERS_H
#define GCSOLVE_VIEW_PAGE_OUTLIERS_H

#include "view/page/matchups.h"

/* Adds list items, if there is anything to say. The matchups must be ranked. It goes by ratios,
 * which do not suit chances. */
void outliers_write(struct text *page, struct matchups *matchups);

#endif

/* A plan on the page: a lane for each skill, effect, target and the resource. */
#ifndef GCSOLVE_VIEW_PAGE_TIMELINE_H
#define GCSOLVE_VIEW_PAGE_TIMELINE_H

#include "base/text.h"
#include "view/solved_row.h"

/* Adds that of the row's plan, if anything happens in it. Its size has a bound. */
void timeline_write(struct text *text, struct arena *arena, const struct solved_row *solved);

#endif

/* On the page, how the fights go under chance: when they end, and how the play adapts. */
#ifndef GCSOLVE_VIEW_PAGE_KILL_CHART_H
#define GCSOLVE_VIEW_PAGE_KILL_CHART_H

#include "base/text.h"
#include "view/solved_row.h"

/* The subject must have a profile. */
void kill_chart_write(struct text *text, struct arena *arena, const struct solved_row *solved);

#endif

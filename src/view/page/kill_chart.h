/* On the page, how the fights go under chance: when they end, and how the play adapts. */
#ifndef GCSOLVE_VIEW_PAGE_KILL_CHART_H
#define GCSOLVE_VIEW_PAGE_KILL_CHART_H

#include "base/text.h"
#include "view/subject.h"

/* The subject must have a profile. */
void kill_chart_write(struct text *text, struct arena *arena, const struct subject *subject);

#endif

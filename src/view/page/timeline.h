/* A plan on the page: a lane for each skill, effect, target and the resource. */
#ifndef GCSOLVE_VIEW_PAGE_TIMELINE_H
#define GCSOLVE_VIEW_PAGE_TIMELINE_H

#include "base/text.h"
#include "view/subject.h"

/* Adds that of the subject's plan, if anything happens in it. Its size has a bound. */
void timeline_write(struct text *text, struct arena *arena, const struct subject *subject);

#endif

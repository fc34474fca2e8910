/* The skills of a kit that no plan uses. A list of skills is lines of HTML, each of which starts
 * with IDLE_USED or IDLE_UNUSED. */
#ifndef GCSOLVE_VIEW_PAGE_UNUSED_SKILLS_H
#define GCSOLVE_VIEW_PAGE_UNUSED_SKILLS_H

#include "base/text.h"
#include "view/solved_row.h"

enum { IDLE_USED = '+', IDLE_UNUSED = '-' };

/* Adds the list of a subject that has a plan, and names its skills. */
void idle_list(struct text *list, struct arena *arena, const struct solved_row *solved);

/* Merges a subject's list into its kit's, whose length has a bound. */
void idle_merge(struct text *kit, struct span list);

/* Takes the next unused skill off the front of a list. Empty if there is none. */
struct span idle_next(struct span *list);

#endif

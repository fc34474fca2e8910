/* One scenario on the page: its answer, and its plan as a timeline. */
#ifndef GCSOLVE_VIEW_PAGE_CARD_H
#define GCSOLVE_VIEW_PAGE_CARD_H

#include "base/text.h"
#include "view/solved_row.h"

/* Adds the card's contents, whose size has a bound. The row must not be an error. */
void card_write(struct text *text, struct arena *arena, const struct solved_row *solved);

/* Adds the plan as it is written in a result, cut if it is long. Nothing if there is none. */
void card_add_plan(struct text *text, const struct solved_row *solved);

#endif

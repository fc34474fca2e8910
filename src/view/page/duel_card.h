/* A fight in which both sides act, on the page. */
#ifndef GCSOLVE_VIEW_PAGE_DUEL_CARD_H
#define GCSOLVE_VIEW_PAGE_DUEL_CARD_H

#include "base/text.h"
#include "view/solved_row.h"

/* How the fights end, the map of choices, and a sample. The row must have a duel profile. */
void duel_card_write(struct text *text, struct arena *arena, const struct solved_row *solved);

#endif

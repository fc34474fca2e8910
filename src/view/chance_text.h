/* What both views say of a row with misses, crits or rolls. */
#ifndef GCSOLVE_VIEW_CHANCE_TEXT_H
#define GCSOLVE_VIEW_CHANCE_TEXT_H

#include "rules/chance/profile.h"
#include "view/phrases.h"

/* The point of a curve, which must have one, by which 99% of the kills have come. */
int chance_text_last_point(const struct profile *profile);

/* "10% of fights end in a kill by 3 s, 50% by 4 s and 90% by 6 s." */
void chance_text_quantiles(struct text *text, const struct solved_row *solved);

/* "Stab up to 12 HP, Jab up to 40, Axe up to 60". */
void chance_text_options(struct text *text, struct arena *arena, const struct scenario *scenario,
                         const struct decision *decision, name_writer *write);

/* "99.5%". Only certainty is 100%. */
void chance_text_percent(struct text *text, decimal chance);

#endif

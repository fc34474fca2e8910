/* The phrases that the terminal and the page share. */
#ifndef GCSOLVE_VIEW_PHRASES_H
#define GCSOLVE_VIEW_PHRASES_H

#include "base/text.h"
#include "view/solved_row.h"

/* Adds a user's text in a form that is safe where it is going. */
typedef void name_writer(struct text *text, struct span name);

/* "FILE:LINE"; nothing without a file. */
void phrase_place(struct text *text, const struct solved_row *solved, name_writer *write);

/* The row's name, or failing that its place. */
void phrase_name(struct text *text, const struct solved_row *solved, name_writer *write);

/* A swept value; `any` for no limit. */
struct shown show_swept(wide value, wide one);

/* "hp=100, armor=5": the first `swept_count` swept values. */
void phrase_point(struct text *text, const struct solved_row *solved, int swept_count,
                  name_writer *write);

/* "Mage vs Ogre", and then that point. */
void phrase_title(struct text *text, const struct solved_row *solved, int swept_count,
                  name_writer *write);

/* "300 HP, armor 5": the targets of a row that is no error. */
void phrase_targets(struct text *text, struct arena *arena, const struct solved_row *solved,
                    name_writer *write);

/* The same, and then the rules of the row: "; pool of 80 mana". */
void phrase_scenario(struct text *text, struct arena *arena, const struct solved_row *solved,
                     name_writer *write);

/* "7.45 s, proven best", and so on for every status. */
void phrase_outcome(struct text *text, const struct solved_row *solved, name_writer *write);

/* "mana", or what the row's tables call it. */
void phrase_resource(struct text *text, const struct solved_row *solved, name_writer *write);

/* What the row's answer measures: "seconds to kill". */
void phrase_measure(struct text *text, const struct solved_row *solved, name_writer *write);

/* What the kind calls one step of a plan. */
static inline const char *phrase_cast(enum kind kind) {
    return kind_specs[kind].step;
}

/* An answer with its unit: "7.45 s", "1 attack". */
void phrase_amount(struct text *text, const struct solved_row *solved, decimal value,
                   name_writer *write);

/* "7.45 s", "1 turn". */
void phrase_time(struct text *text, const struct solved_row *solved, decimal time);

/* A chance with all its places: "71.2345%". */
void phrase_chance(struct text *text, decimal chance);

/* "1 cast", "2 casts". */
void phrase_count(struct text *text, wide count, const char *noun);

/* "12.5%", for a `whole` above 0. Only a `part` of 0 is written as 0%. */
void phrase_percent(struct text *text, wide part, wide whole);

/* Where `part` of `whole` falls on a scale from 0 to `size`, rounded down. */
int scale_to(wide part, wide whole, int size);

#endif

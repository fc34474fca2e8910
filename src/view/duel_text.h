/* What both views say of a fight in which both sides act. */
#ifndef GCSOLVE_VIEW_DUEL_TEXT_H
#define GCSOLVE_VIEW_DUEL_TEXT_H

#include "view/duel_profile.h"
#include "view/phrases.h"

/* "Of 1000 seeded fights, 712 are won and 288 are lost." */
void duel_text_ends(struct text *text, const struct duel_profile *profile);

/* "A win takes 6.2 turns on average, and mostly 5 to 8." */
void duel_text_time(struct text *text, const struct solved_row *solved);

/* "A win leaves 14.5 HP on average, and mostly 3 to 27." */
void duel_text_hp_left(struct text *text, const struct duel_profile *profile);

/* "4", or "10-14". */
void duel_text_bin(struct text *text, const struct histogram *spread, int bin);

/* The different choices of a map, in the order of the skills. */
struct map_key {
    int skills[MAP_ROWS_MAX * MAP_COLUMNS_MAX];
    int count;
};
struct map_key map_key_of(const struct choice_map *map);
int map_key_place(const struct map_key *key, int skill);

/* The caption of the map, with a colon; or if the map has only one choice, a sentence on that. */
void duel_text_map(struct text *text, struct arena *arena, const struct solved_row *solved,
                   name_writer *write);

/* A skill of the map, "wait", or "not known". */
void duel_text_choice(struct text *text, struct arena *arena, const struct scenario *scenario,
                      int skill, name_writer *write);

/* "A sample fight, which is won:" */
void duel_text_sample(struct text *text, const struct bout_log *sample);

/* "Slash: 12 (crit)". */
void duel_text_action(struct text *text, const struct scenario *scenario,
                      const struct bout_event *event, name_writer *write);

/* To two places. What is above 0 stays so. */
struct shown show_short(decimal value);

#endif

/* Damage that is rolled: ranges, dice, and the columns min_damage and max_damage. */
#ifndef GCSOLVE_COLUMNS_READ_ROLLS_H
#define GCSOLVE_COLUMNS_READ_ROLLS_H

#include "columns/field.h"

/* Makes a scenario of one target from the columns of damage. */
bool rolls_read(struct reading_row *row, const struct fields *fields, enum kind kind,
                struct scenario *scenario);

/* Gives the enemy its skills, if it has any. `fields` has the enemy's in place of the player's. */
bool rolls_read_enemy(struct reading_row *row, const struct fields *fields,
                      struct scenario *scenario);

/* Reads `heal` or `enemy_heal`, whose field is not blank. */
bool rolls_read_heal(struct reading_row *row, const struct field *field, enum column column,
                     struct scenario *scenario);

/* Sets one end of a skill's range, and keeps the other. `column` is min_damage or max_damage, of
 * either side. */
bool rolls_set_end(struct reading_row *row, struct scenario *scenario, enum column column,
                   int skill, decimal value);

/* Checks the rolls once every other column is read. */
bool rolls_check(struct reading_row *row, const struct scenario *scenario);

#endif

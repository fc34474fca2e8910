/* From values back to cells: what a setting or a sweep puts in an output row. Such a cell reads
 * back as the same values, in a file with the given notation and under a header with that unit. */
#ifndef GCSOLVE_COLUMNS_WRITE_CELL_H
#define GCSOLVE_COLUMNS_WRITE_CELL_H

#include "base/text.h"
#include "columns/number.h"

struct cell_style {
    char mark;
    bool mark_is_sure; /* a reader will not have to settle it */
    enum unit unit;
};

extern const struct cell_style command_line_style;

void cell_write_value(struct text *text, enum column column, decimal value,
                      struct cell_style style);

static inline bool column_is_of_roll(enum column column) {
    column = column_for_side(column, SIDE_PLAYER);
    return column == COLUMN_DAMAGE || column == COLUMN_MIN_DAMAGE || column == COLUMN_MAX_DAMAGE;
}

/* All of a skill's roll: a number, a range or dice. */
void cell_write_roll(struct text *text, const struct scenario *scenario, int skill,
                     struct cell_style style);

/* One item of a numeric column; in a fight's `damage`, the whole chain. Where damage is rolled, it
 * is the lower end, for a row that has the upper in `max_damage`. */
void cell_write_item(struct text *text, const struct scenario *scenario, enum column column,
                     int index, struct cell_style style);

/* A setting as typed, but with bars for commas and > for colons. What cannot be read stays. */
void cell_write_setting(struct text *text, struct arena *arena, enum column column,
                        struct span setting, struct cell_style style);

#endif

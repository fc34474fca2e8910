/* The units that a cell or a header may name. */
#ifndef GCSOLVE_COLUMNS_UNIT_H
#define GCSOLVE_COLUMNS_UNIT_H

#include "rules/column.h"

enum unit {
    UNIT_NONE,
    UNIT_TIMES,
    UNIT_POINT,
    UNIT_PERCENT,
    UNIT_SECOND,
    UNIT_MILLISECOND,
    UNIT_MINUTE
};

/* The unit of this word, in any case; UNIT_NONE if it names none. */
enum unit unit_find(struct span word);

/* The same for the word after a number, where the x of 1.5x is a unit too. */
enum unit unit_after_number(struct span word);

/* The unit at the end of a label in a script that needs no space before it: 冷却毫秒. These words
 * bind no header that would otherwise pass through. */
enum unit unit_ending(struct span label);

/* Whether the word is a unit of time whose length only the game knows, such as frames. */
bool unit_is_unknowable(struct span word);

/* Whether a column of this measure can be given in the unit. UNIT_NONE suits all. */
bool unit_suits(enum unit unit, enum measure measure);

/* " in milliseconds", to follow a column's name; empty if the unit changes no value. */
const char *unit_remark(enum unit unit);

#endif

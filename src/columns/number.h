/* One number as people and spreadsheets write it: 12, 7.45, 1.270,5, 70 000, 7E+04, 350ms, -20%,
 * (20%), 1 min 30 s; and the units that a cell or a header may name. */
#ifndef GCSOLVE_COLUMNS_NUMBER_H
#define GCSOLVE_COLUMNS_NUMBER_H

#include "base/text.h"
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

struct number {
    decimal value;  /* in seconds, or as a share of 1, whatever its unit was */
    enum unit unit; /* the unit that applied */
    bool rounded;   /* it had more places than were kept, and they were not float noise */
};

enum number_error {
    NUMBER_OK,
    NUMBER_BAD,
    NUMBER_TOO_LARGE,     /* past DECIMAL_TOTAL_MAX */
    NUMBER_AMBIGUOUS,     /* 1.500 or 1,500, and `mark` is unsettled */
    NUMBER_DECIMAL_COMMA, /* 0,35, though `mark` is the point */
};

/* Trims a cell, and spells it in ASCII as far as numbers and lists need: full-width characters,
 * minus signs and arrows. A no-break space between digits becomes an apostrophe. */
struct span number_normalise(struct arena *arena, struct span cell);

/* Reads normalised text. `mark` is the file's decimal mark, or 0 if that is unsettled; `unit`
 * applies unless the text names its own. */
enum number_error number_read(struct span text, char mark, enum unit unit, struct number *number);

/* The same, to the places of a measure: the value counts parts of measure_one. */
enum number_error number_read_as(enum measure measure, struct span text, char mark, enum unit unit,
                                 struct number *number);

/* Whether normalised text stands for an empty cell: nothing, a dash, n/a, NA, NULL, \N, []. */
bool number_is_blank(struct span text);

/* The same in a cell that holds a name, which may well be Null. */
bool name_is_blank(struct span text);

/* What a pair of brackets, braces or parentheses around the text holds, trimmed; else the text. */
struct span without_brackets(struct span text);

/* An item of a list that a script wrote, such as ["a", "b"], without its quotes. */
struct span without_quotes(struct span item);

/* Takes "E+04" off the front of `rest`, if it is there; else `exponent` stays as it is. One that is
 * far past any number is cut short, and stays far past. */
bool take_exponent(struct span *rest, int64_t *exponent);

/* Whether it is "any", "unlimited" or the like. */
bool number_is_unlimited(struct span text);

/* Writes a value so that number_read gives it back with this mark and with an unsettled one:
 * 3,333 gets a final 0 unless `mark_is_sure`. */
void number_write(struct text *text, decimal value, char mark, bool mark_is_sure);

/* The same for number_read_as. */
void number_write_as(enum measure measure, struct text *text, wide value, char mark,
                     bool mark_is_sure);

#endif

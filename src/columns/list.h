/* Splitting a cell of numbers into its items: 3|10|35, and the other ways that people type it. */
#ifndef GCSOLVE_COLUMNS_LIST_H
#define GCSOLVE_COLUMNS_LIST_H

#include "base/diagnostic.h"
#include "columns/notation.h"
#include "columns/unit.h"

struct item {
    struct span text;
    enum unit unit; /* of its header */
};

struct list {
    struct item *items;
    int count;
};

/* The lengths that the rest of the row allows. They only choose between readings: a cell that has
 * one reading is split whatever its length. */
struct shape {
    int length; /* 0 for any */
    bool or_one;
};

enum splitting { SPLIT_OK, SPLIT_AMBIGUOUS, SPLIT_FAILED };

/* `text` is normalised and not blank. The items are trimmed; a chain (9>3>1) stays one item.
 * Anything but SPLIT_OK sets the diagnostic's text. */
enum splitting list_split(struct arena *arena, struct span text, struct notation notation,
                          struct shape shape, struct list *list, struct diagnostic *diagnostic);

/* Splits at each of `separators`, and trims. False past LIST_MAX items. */
bool list_cut(struct arena *arena, struct span text, const char *separators, struct list *list,
              struct diagnostic *diagnostic);

/* Whether a spreadsheet seems to have turned the cell into a date or a time of day. */
bool looks_like_date(struct span text);

/* Says so, and returns false. */
bool fail_as_date(struct diagnostic *diagnostic, struct span text);

/* Whether the text starts as a range or dice do: 10-20, 10 ~ 20, 2d6. */
bool looks_like_range(struct span text);

#endif

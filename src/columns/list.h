/* How a file writes its numbers and lists: telling that from its cells, and splitting a cell by it.
 */
#ifndef GCSOLVE_COLUMNS_LIST_H
#define GCSOLVE_COLUMNS_LIST_H

#include "base/arena.h"
#include "base/diagnostic.h"
#include "columns/number.h"

enum commas {
    COMMAS_DOUBTFUL, /* 3,5 may be a list or a number */
    COMMAS_DECIMAL,  /* 3,5 is a number */
    COMMAS_LIST,     /* 3,5 is a list, but 1,500 may be a number */
    COMMAS_GROUP,    /* 1,500 is a number, since the file writes others so */
    COMMAS_ALWAYS,   /* every comma separates a list, as on the command line */
};

struct notation {
    char mark; /* the decimal mark, or 0 if it is unsettled */
    enum commas commas;
    bool doubtful; /* 1.500 is read with a point, for which no plain number of the file speaks */
    bool assumed;  /* the point is the mark only because no number so far has spoken */
    bool grouped;  /* the cell's own column holds numbers such as 70,000 */
};

extern const struct notation command_line_notation;

/* What the cells seen so far say. */
struct evidence {
    bool point, comma; /* a number that can only be read with this decimal mark */
    bool point_alone;  /* such a number with a point, alone in its cell */
    bool either;       /* 1.500 */
    bool either_alone; /* 1.500 or 1,500, alone in its cell */
    bool comma_alone;  /* 3,5, alone in its cell: it may be a list */
    bool comma_group;  /* 70,000 or 1,500|2,500, which no list could be */
    int likely_groups; /* 1,500 or 1,234.5, which would be odd lists */
    bool comma_list;   /* 12,10,4 */
};

void evidence_add(struct evidence *evidence, struct arena *arena, struct span cell);

/* Adds all that `other` says to `evidence`. */
void evidence_join(struct evidence *evidence, const struct evidence *other);

/* Whether there is a number such as 2.400, and another that gives reason to read it as 2400. */
bool evidence_doubts_point(const struct evidence *evidence);

/* The notation of a file with this separator. `mark` is that of --decimal, or 0. */
struct notation notation_settle(const struct evidence *evidence, char separator, char mark);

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

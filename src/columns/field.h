/* What a row says about one column, wherever that came from, and how it is read as numbers. */
#ifndef GCSOLVE_COLUMNS_FIELD_H
#define GCSOLVE_COLUMNS_FIELD_H

#include "base/diagnostic.h"
#include "columns/list.h"
#include "columns/number.h"

enum origin {
    ORIGIN_NONE,     /* no such column */
    ORIGIN_CELL,     /* `cell` holds the whole list */
    ORIGIN_NUMBERED, /* `list` has a cell of each numbered column */
    ORIGIN_TABLE,    /* `list` has a cell of each skill of a kit */
    ORIGIN_CLASH,    /* two headers name the column */
};

struct field {
    struct item cell;
    struct list list;
    enum origin origin;
    struct notation notation;
};

/* A row's fields. It has few of the many columns, so the others are neither set nor visited. */
struct fields {
    column_mask given;
    struct field items[COLUMN_COUNT]; /* only those that are given have a value */
};

static inline void fields_clear(struct fields *fields) {
    fields->given = 0;
}

/* The place of a column's field, for the caller to fill. */
static inline struct field *fields_add(struct fields *fields, enum column column) {
    fields->given |= COLUMN_BIT(column);
    return &fields->items[column];
}

static inline void fields_set(struct fields *fields, enum column column, struct field field) {
    *fields_add(fields, column) = field;
}

static inline const struct field *fields_get(const struct fields *fields, enum column column) {
    static const struct field none = {.origin = ORIGIN_NONE};
    return fields->given & COLUMN_BIT(column) ? &fields->items[column] : &none;
}

/* Text from the command line. */
static inline struct field field_of_setting(struct span text) {
    return (struct field){
        .cell = {.text = text}, .origin = ORIGIN_CELL, .notation = command_line_notation};
}

/* What an empty item reads as. */
#define NO_VALUE (-WIDE_MAX)

/* The state of reading one row. */
struct reading_row {
    struct arena *arena;
    struct diagnostic *diagnostic; /* the error; or, if `noted`, a note on a row that is fine */
    bool noted;
    enum column column; /* where the error is */
    int item;           /* the item at fault, or -1 */
    bool two_sided;     /* `buff` may be negative, and `duration` may be any */
    enum side side; /* whose skills are being read: a player's column then stands for its twin */
};

/* The name of a column for the side that is being read. */
static inline const char *reading_name(const struct reading_row *row, enum column column) {
    return column_name(row->side == SIDE_ENEMY ? column_for_side(column, SIDE_ENEMY) : column);
}

/* Whether the field has no value at all. */
bool field_is_blank(struct arena *arena, const struct field *field);

/* Splits a field that is not blank into normalised items. */
enum splitting field_split(struct reading_row *row, const struct field *field, enum column column,
                           struct shape shape, struct list *list);

/* Splits one such item, as in 9>3>1, into its hits. */
bool field_split_chain(struct reading_row *row, enum column column, struct item item,
                       struct list *hits);

/* Reads one normalised item of a numeric column, and checks its unit and range. The value
 * counts parts of column_one; it is NO_VALUE for a blank, and NO_LIMIT for "any". */
bool field_value(struct reading_row *row, enum column column, struct item item, char mark,
                 decimal *value);

/* Reads a number that may be as large as a total, with no unit of its own. */
bool field_total(struct reading_row *row, enum column column, struct span text, char mark,
                 decimal *value);

/* The quick way for the usual cell, which holds only digits, bars and a settled point, with no
 * empty item. Returns the count of `values`, or 0 if the cell needs the full reading. */
int field_plain_values(struct arena *arena, const struct field *field, enum column column,
                       decimal **values);

/* Blames `column` for the diagnostic that is already worded, and returns false. */
bool field_blame(struct reading_row *row, enum column column);

/* Each of these words an error of `column`, and returns false. */

/* The field is ORIGIN_CLASH. */
bool field_fail_clash(struct reading_row *row, enum column column);

/* The cell lacks an item for which there is no default. */
bool field_fail_empty_item(struct reading_row *row, const struct field *field, enum column column);

/* The cell has `count` items, and the list in `leader` has `wanted`. */
bool field_fail_length(struct reading_row *row, const struct field *field, enum column column,
                       int count, enum column leader, int wanted);

/* As measure_check, but a signed column may be negative. */
bool column_check(enum column column, struct span text, struct number number,
                  struct diagnostic *diagnostic);

/* Refuses a wrong unit, a value out of range, and one that has two likely readings. `number` is
 * what `text` reads as, to the measure's places. */
bool measure_check(enum measure measure, struct span text, struct number number,
                   struct diagnostic *diagnostic);

#endif

/* Telling a sheet's data rows from its titles, comments and labels. */
#ifndef GCSOLVE_IMPORT_CLASSIFY_ROW_H
#define GCSOLVE_IMPORT_CLASSIFY_ROW_H

#include "import/bound_sheet.h"
#include "import/labels.h"

enum row_sort {
    ROW_DATA,
    ROW_HEADER,
    ROW_OTHER_HEADER, /* it starts a table whose columns lie elsewhere */
    ROW_TOTALS,
    ROW_CONTINUED, /* more of the skill or kit above, whose cells are merged over it */
    ROW_TITLE,
    ROW_COMMENT,
    ROW_LABELS,
    ROW_REPEAT, /* the header once more, or a part of it */
    ROW_EMPTY,
    ROW_SORTS,
};

/* Goes through a sheet from its first row. Start with only `sheet` set. */
struct classifier {
    const struct sheet *sheet;
    bool began;                /* there has been data below the header */
    bool after_types;          /* the last row that was not empty is one of types */
    int labels;                /* rows of labels so far */
    wide damage, group_damage; /* of the skills so far, and of those since the last total */
};

/* What the next row is. One that holds a scenario of its own is ROW_DATA, unless it is a total. */
enum row_sort classify_row(struct classifier *classifier, struct arena *arena,
                           const struct record *record);

/* Whether a trimmed cell is a name such as Total or Average. */
bool names_a_total(struct span text);

/* What can be told before the header is known. */
bool record_is_empty(const struct record *record);
bool record_is_comment(const struct record *record);

/* Whether a skill is merged down over this row, and only numbers of its own tell the two apart. */
bool row_splits_skill(const struct sheet *sheet, const struct record *record);

#endif

/* What in a table's rows makes it doubtful that the game being solved is the user's. A usual row
 * costs next to nothing: a column is looked at only until its doubt is confirmed. */
#ifndef GCSOLVE_IMPORT_DOUBTS_H
#define GCSOLVE_IMPORT_DOUBTS_H

#include "import/unread.h"

/* A column that is read as numbers, with no formula in between. */
struct measured {
    int cell;
    decimal least, most;   /* of the first rows' times that have no unit and are not 0 */
    struct record rounded; /* the first row in which it has too many places; else of line 0 */
};

enum oddity { ODD_COMMENT, ODD_TOTAL, ODD_QUOTE, ODDITIES };

/* A row that is read as data, though it may be none. */
struct odd_row {
    enum oddity oddity;
    int64_t line;
    int cell;
    struct span text; /* of that cell */
};

enum { ODD_ROWS_KEPT = 200 };

struct doubts {
    const struct sheet *sheet;
    struct arena *arena;
    struct account account;
    struct measured *measured;
    struct odd_row *odd_rows; /* the first of them */
    int measured_count, odd_kept;
    int64_t odd_counts[ODDITIES];
};

void doubts_start(struct doubts *doubts, struct arena *arena, const struct request *request,
                  const struct sheet *sheet);

/* Looks at one of the first rows, before any is solved. */
void doubts_preview(struct doubts *doubts, const struct record *record);

/* Looks at each data row in its turn. `last_line` is where it ends. */
void doubts_watch(struct doubts *doubts, const struct record *record, int64_t last_line);

/* Forgets the odd row on this line, if there is one. */
void doubts_drop_row(struct doubts *doubts, int64_t line);

/* Whether the column's times are likelier to be milliseconds than seconds. */
bool looks_like_milliseconds(const struct doubts *doubts, const struct measured *measured);

#endif

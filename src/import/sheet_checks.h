/* What in a table's rows makes it doubtful that the game being solved is the user's. A usual row
 * costs next to nothing: a column is looked at only until its check has found something. */
#ifndef GCSOLVE_IMPORT_SHEET_CHECKS_H
#define GCSOLVE_IMPORT_SHEET_CHECKS_H

#include "base/diagnostic_log.h"
#include "import/advice.h"
#include "import/unread.h"

/* A column that is read as numbers, with no formula in between. */
struct measured {
    int cell;
    decimal least, most;   /* of the first rows' times that have no unit and are not 0 */
    struct record rounded; /* the first row in which it has too many places; else of line 0 */
};

enum suspicion { SUSPECT_COMMENT, SUSPECT_TOTAL, SUSPECT_QUOTE, SUSPICION_COUNT };

/* A row that is read as data, though it may be none. */
struct suspect_row {
    enum suspicion suspicion;
    int64_t line;
    int cell;
    struct span text; /* of that cell */
};

enum { SUSPECT_ROWS_KEPT = 200 };

struct sheet_checks {
    const struct sheet *sheet;
    struct arena *arena;
    struct account account;
    struct measured *measured;
    struct suspect_row *suspect_rows; /* the first of them */
    int measured_count, suspect_kept;
    int64_t suspect_counts[SUSPICION_COUNT];
};

void sheet_checks_start(struct sheet_checks *checks, struct arena *arena,
                        const struct request *request, const struct sheet *sheet);

/* Looks at one of the first rows, before any is solved. */
void sheet_checks_preview(struct sheet_checks *checks, const struct record *record);

/* Looks at each data row in its turn. `last_line` is where it ends. */
void sheet_checks_watch(struct sheet_checks *checks, const struct record *record,
                        int64_t last_line);

/* Forgets the suspect row on this line, if there is one. */
void sheet_checks_drop_row(struct sheet_checks *checks, int64_t line);

/* Whether the column's times are likelier to be milliseconds than seconds. */
bool looks_like_milliseconds(const struct sheet_checks *checks, const struct measured *measured);

/* The warnings (see base/diagnostic_log.h). `kinds` is the set of those that the run solves. */

/* Of headers that were probably meant to be read, and of times that look like milliseconds. */
void warn_of_headers(struct sheet_checks *checks, unsigned kinds, struct diagnostics *notes);

/* Of rounded cells and suspect rows, once all rows are read. */
void warn_of_rows(const struct sheet_checks *checks, unsigned kinds, struct diagnostics *notes);

/* Of a valid scenario's rules that can have no effect. */
void warn_of_idle_rules(const struct scenario *scenario, const char *file, int64_t line,
                        struct diagnostics *notes);

#endif

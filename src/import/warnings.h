/* The wording of a table's doubts, as remarks (see base/digest.h). `kinds` is the set of those that
 * the run solves. */
#ifndef GCSOLVE_IMPORT_WARNINGS_H
#define GCSOLVE_IMPORT_WARNINGS_H

#include "import/advice.h"
#include "import/doubts.h"

/* Of headers that were probably meant to be read, and of times that look like milliseconds. */
void warn_of_headers(struct doubts *doubts, unsigned kinds, struct text *text);

/* Of the unread columns that have been found filled since it was last called. */
void warn_of_unread(struct doubts *doubts, unsigned kinds, struct text *text);

/* Of rounded cells and odd rows, once all rows are read. */
void warn_of_rows(const struct doubts *doubts, unsigned kinds, struct text *text);

/* Of a valid scenario's rules that can have no effect. */
void warn_of_idle_rules(const struct scenario *scenario, const char *file, int64_t line,
                        struct text *text);

/* The options to choose from for an unread column. The last has no `option`. */
const struct remedy *unread_choices(const struct unread *unread);

/* How a kind that has its rule would read an unread column. */
struct way_in {
    enum column column;        /* an optional one, or COLUMN_NONE if no kind has the rule */
    bool needs_kind;           /* some of `kinds` lack it */
    struct option_text option; /* empty if the header is enough */
};
struct way_in unread_way_in(const struct doubts *doubts, const struct unread *unread,
                            unsigned kinds);

#endif

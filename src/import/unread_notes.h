/* The wording of an account of unread columns, as diagnostics (see base/diagnostic_log.h). Each
 * column is told once. `kinds` is the set of those that the run solves. */
#ifndef GCSOLVE_IMPORT_UNREAD_NOTES_H
#define GCSOLVE_IMPORT_UNREAD_NOTES_H

#include "base/diagnostic_log.h"
#include "import/advice.h"
#include "import/unread.h"

/* Warns of the columns that have been found to hold a rule since it was last called. */
void warn_of_unread(const struct account *account, unsigned kinds, struct diagnostics *notes);

/* Once all rows are read: calls warn_of_unread, then names the other columns, those with a skill's
 * numbers in one warning and the rest in one note. It also warns of a chain that is cut. */
void account_close(const struct account *account, unsigned kinds, struct diagnostics *notes);

/* `file` is NULL for a setting. */
void warn_of_cut_chain(const char *file, int64_t line, struct span chain, unsigned kinds,
                       struct diagnostics *notes);

/* Adds "is not read by the kind fight", and the kinds that read both the column and `rules`. */
void add_unread_by(struct text *text, enum column column, unsigned kinds, unsigned rules);

/* The options to choose from for a column that has a hint. The last has no `option`. */
const struct suggested_option *unread_choices(const struct account *account,
                                              const struct unread *unread);

/* How a kind that has its rule would read a column that has a hint. */
struct way_in {
    enum column column;        /* an optional one, or COLUMN_NONE if no kind has the rule */
    bool needs_kind;           /* some of `kinds` lack it */
    struct option_text option; /* empty if the header is enough */
};
struct way_in unread_way_in(const struct account *account, const struct unread *unread,
                            unsigned kinds);

#endif

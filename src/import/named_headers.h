/* What the options say of the tables' columns: whether the headers that they name are there, and
 * which rules are left to their defaults. */
#ifndef GCSOLVE_IMPORT_NAMED_HEADERS_H
#define GCSOLVE_IMPORT_NAMED_HEADERS_H

#include "base/diagnostic_log.h"
#include "import/bound_sheet.h"
#include "request/request.h"

/* Whether a setting, --vary or --let gives the column. */
bool column_is_set(const struct request *request, enum column column);

/* `sheets` has one for each role, or NULL. A name is judged once all tables that may have it are
 * there. */

/* Fails for a --map whose header no table has, and for an --ignore that has two readings. */
bool tables_check_names(struct arena *arena, const struct request *request,
                        const struct sheet *const *sheets, struct diagnostic *diagnostic);

/* Adds a note for each --ignore whose header no table has. */
void tables_note_ignored(struct arena *arena, const struct request *request,
                         const struct sheet *const *sheets, struct diagnostics *notes);

/* Whether a table, a setting or a formula gives the column. */
bool tables_give(const struct request *request, const struct sheet *const *sheets,
                 enum column column);

/* Adds "cast 1 s, no armor, and that the enemy does not act", as far as some kind of the set
 * reads those. */
void defaults_add(struct text *text, const struct request *request,
                  const struct sheet *const *sheets, unsigned kinds);

#endif

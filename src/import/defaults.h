/* The rules that a run with --skills has from no table, setting or formula. */
#ifndef GCSOLVE_IMPORT_DEFAULTS_H
#define GCSOLVE_IMPORT_DEFAULTS_H

#include "import/bound_sheet.h"
#include "request/request.h"

/* `sheets` has one for each role, or NULL. */
bool tables_give(const struct request *request, const struct sheet *const *sheets,
                 enum column column);

/* Adds "cast 1 s, no armor, and that the enemy does not act", as far as some kind of the set
 * reads those. */
void defaults_add(struct text *text, const struct request *request,
                  const struct sheet *const *sheets, unsigned kinds);

#endif

/* The wording of what a sheet's checks found, as diagnostics (see base/diagnostic_log.h). `kinds`
 * is the set of those that the run solves. */
#ifndef GCSOLVE_IMPORT_WARNINGS_H
#define GCSOLVE_IMPORT_WARNINGS_H

#include "import/advice.h"
#include "import/sheet_checks.h"

/* Of headers that were probably meant to be read, and of times that look like milliseconds. */
void warn_of_headers(struct sheet_checks *checks, unsigned kinds, struct text *text);

/* Of rounded cells and odd rows, once all rows are read. */
void warn_of_rows(const struct sheet_checks *checks, unsigned kinds, struct text *text);

/* Of a valid scenario's rules that can have no effect. */
void warn_of_idle_rules(const struct scenario *scenario, const char *file, int64_t line,
                        struct text *text);

#endif

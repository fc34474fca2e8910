/* What a run says on standard error. Any thread may word a remark into its own text. The texts then
 * pass in order through one digest, which tells each cause once, and counts its repeats. */
#ifndef GCSOLVE_BASE_DIAGNOSTIC_LOG_H
#define GCSOLVE_BASE_DIAGNOSTIC_LOG_H

#include "base/diagnostic.h"

enum severity {
    SEVERITY_NOTE = 1,
    SEVERITY_WARNING,
    SEVERITY_ERROR,
    SEVERITY_SHARED_ERROR, /* it is told once even with `every_line` */
};

/* Starts a line with its place, and with "warning: " if it is one. The line carries marks that only
 * a digest takes out. */
void diagnostic_start(struct text *text, enum severity severity, const char *file, int64_t line);

/* Adds the whole line for one row's error. */
void diagnostic_row_error(struct text *text, const struct diagnostic *diagnostic);

/* A zeroed struct is ready for use. */
struct diagnostic_log {
    bool quiet;      /* notes and warnings are kept and counted, but not shown */
    bool every_line; /* an error is told again for each line that has it */
    int64_t warnings;
    struct text assumed; /* the notes and warnings, a line each, without the program's name */
    struct text causes, places;
};

/* Adds to `shown` those of the whole `lines` that are to be shown. A line that is no remark is. */
void diagnostic_log_add(struct diagnostic_log *log, struct span lines, struct text *shown);

/* Adds the count of each cause that came again, and forgets the causes. */
void diagnostic_log_finish(struct diagnostic_log *log, struct text *shown);

void diagnostic_log_free(struct diagnostic_log *log);

#endif

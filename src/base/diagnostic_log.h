/* What a run says on standard error. Any thread may collect diagnostics in a list of its own. The
 * lists then pass in order through one log, which tells each thing once, and counts its repeats. */
#ifndef GCSOLVE_BASE_DIAGNOSTIC_LOG_H
#define GCSOLVE_BASE_DIAGNOSTIC_LOG_H

#include "base/array.h"
#include "base/diagnostic.h"

enum severity {
    SEVERITY_NOTE,
    SEVERITY_WARNING,
    SEVERITY_ERROR,
    SEVERITY_SHARED_ERROR, /* it is told once even with `every_line` */
    SEVERITY_ALWAYS,       /* it is told each time, whatever came before */
};

/* A list of diagnostics. A zeroed struct is empty. */
struct diagnostics {
    struct array items;
    struct text text; /* their wording; what is added to it belongs to the newest */
};

/* One of a list. It is valid until the list next grows. */
struct message {
    enum severity severity;
    enum cause cause;
    const char *file; /* NULL for none */
    int64_t line;     /* 0 for the file as a whole */
    struct span text; /* one line, with its end */
};

/* Adds a diagnostic, which the caller then words in `list->text`. `file` must outlive the log. */
void diagnostic_start(struct diagnostics *list, enum severity severity, const char *file,
                      int64_t line);
void diagnostic_start_for(struct diagnostics *list, enum cause cause, enum severity severity,
                          const char *file, int64_t line);

/* Adds a diagnostic that is already worded: with any severity, or as the error of one row. */
void diagnostics_add(struct diagnostics *list, enum severity severity,
                     const struct diagnostic *diagnostic);
void diagnostic_row_error(struct diagnostics *list, const struct diagnostic *diagnostic);

/* `index` is below `list->items.count`. */
struct message diagnostics_get(const struct diagnostics *list, size_t index);

/* Whether memory ran out, so that the list is incomplete. */
static inline bool diagnostics_failed(const struct diagnostics *list) {
    return list->items.failed || list->text.failed;
}

/* The bytes in use. */
size_t diagnostics_size(const struct diagnostics *list);

void diagnostics_free(struct diagnostics *list);

/* Adds "FILE:LINE: warning: TEXT", as far as those apply. */
void message_write(struct text *text, const struct message *message);

/* A zeroed struct is ready for use. */
struct diagnostic_log {
    bool quiet;      /* notes and warnings are kept and counted, but not shown */
    bool every_line; /* an error is told again for each line that has it */
    int64_t warnings;
    struct diagnostics assumed; /* the notes and warnings, without repeats */
    struct array told;          /* what later diagnostics are compared with */
};

/* Adds to `shown` the lines of those that are to be shown. */
void diagnostic_log_add(struct diagnostic_log *log, const struct diagnostics *list,
                        struct text *shown);

/* Adds the count of each diagnostic that came again, and forgets what was told. */
void diagnostic_log_finish(struct diagnostic_log *log, struct text *shown);

void diagnostic_log_free(struct diagnostic_log *log);

#endif

/* Errors and notes as values, and the one place that words them for standard error. */
#ifndef GCSOLVE_BASE_DIAGNOSTIC_H
#define GCSOLVE_BASE_DIAGNOSTIC_H

#include "base/text.h"

/* Begins each line on standard error. */
#define DIAGNOSTIC_PREFIX "gcsolve: "

/* What a diagnostic is about, where some command treats that apart from the rest. */
enum cause {
    CAUSE_OTHER,
    CAUSE_MISSING,  /* a column that is needed has no value */
    CAUSE_READING,  /* which header or sheet is read for what */
    CAUSE_ENCODING, /* the encoding is a guess */
};

struct diagnostic {
    const char *file;   /* NULL if no file is at fault */
    int64_t line;       /* 0 for the file as a whole */
    const char *column; /* NULL if no one column is at fault */
    enum cause cause;
    char text[1024]; /* what is wrong, then how to mend it */
};

/* These return false, so that a failing function can end with `return fail(...)`.
 * Whoever knows the file and line sets them afterwards. */
bool fail(struct diagnostic *diagnostic, const char *format, ...) __attribute__((cold))
PRINTF_LIKE(2, 3);
bool fail_in(struct diagnostic *diagnostic, const char *column, const char *format, ...)
    __attribute__((cold)) PRINTF_LIKE(3, 4);
bool fail_missing(struct diagnostic *diagnostic, const char *column, const char *format, ...)
    __attribute__((cold)) PRINTF_LIKE(3, 4);

/* Adds to the end of its text. */
void diagnostic_add(struct diagnostic *diagnostic, const char *format, ...) PRINTF_LIKE(2, 3);

bool fail_for_memory(struct diagnostic *diagnostic) __attribute__((cold));

/* Sets the file and line, and returns false. */
bool diagnostic_at(struct diagnostic *diagnostic, const char *file, int64_t line);

/* Adds "FILE:LINE: ", as far as those are known. */
void diagnostic_write_place(struct text *text, const char *file, int64_t line);

/* Adds "column hp: ...", as it stands in a `message` cell. */
void diagnostic_write_message(struct text *text, const struct diagnostic *diagnostic);

/* Adds the whole line for standard error. */
void diagnostic_write(struct text *text, const struct diagnostic *diagnostic);

/* A user's text in quotes, cut short and safe to show: fail(d, "%s is wrong", quote(cell).text). */
struct quoted {
    char text[320];
};
struct quoted quote(struct span span);

#endif

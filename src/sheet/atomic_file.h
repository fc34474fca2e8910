/* Where the results go: standard output, or a file that appears whole or not at all. */
#ifndef GCSOLVE_SHEET_ATOMIC_FILE_H
#define GCSOLVE_SHEET_ATOMIC_FILE_H

#include "base/diagnostic.h"
#include "system/system.h"

struct output {
    struct new_file file;
    const char *path; /* as the user gave it; NULL for standard output */
    bool terminal;
};

/* `path` is NULL or "-" for standard output. Only one file can be open at a time: a signal that
 * ends the program removes its temporary file. */
bool output_open(struct output *output, const char *path, struct diagnostic *diagnostic);

/* Whether output to `path` goes to the regular file that `input` is read from, by whatever name.
 * `input` is a path, BOOK:SHEET, or "-" for standard input. */
bool output_is_input(const char *path, const char *input);

/* Whether output to `path` would take the place of a file that is there. */
bool output_replaces_file(const char *path);

static inline const char *output_name(const struct output *output) {
    return output->path ? output->path : "standard output";
}

/* Fails, too, if the text ran out of memory. */
bool output_write(struct output *output, const struct text *text, struct diagnostic *diagnostic);

/* Puts a few bytes before all that was written. It does nothing when writing directly. */
bool output_prepend(struct output *output, struct span start, struct diagnostic *diagnostic);

/* Puts the file in its place, and closes it. */
bool output_commit(struct output *output, struct diagnostic *diagnostic);

/* Closes the output, and drops a file that was not committed. Safe after any call above. */
void output_close(struct output *output);

static inline bool write_all(int fd, struct span bytes) {
    return system_write(fd, bytes.bytes, bytes.length);
}

/* Writes to standard error, where a failure cannot be reported. */
void output_diagnostics(const struct text *text);

#endif

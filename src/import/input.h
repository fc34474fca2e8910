/* The data rows of one file, and the notes on how it was read. */
#ifndef GCSOLVE_IMPORT_INPUT_H
#define GCSOLVE_IMPORT_INPUT_H

#include "base/diagnostic_log.h"
#include "import/classify_row.h"
#include "import/sheet_checks.h"
#include "import/workbook_notes.h"
#include "sheet/reader.h"

enum { LABELS_KEPT = 6 };

struct input {
    const struct sheet *sheet; /* in the arena: it outlives the input */
    const struct request *request;
    struct arena *arena;
    struct reader reader;
    struct classifier classifier;
    struct sheet_checks checks;
    struct evidence evidence; /* of all rows, while the decimal mark is only assumed */
    struct workbook_notes workbook_notes;
    bool told_encoding;
    int64_t rows[ROW_SORTS];           /* how many of each sort have been read */
    int64_t early_rows;                /* data rows above the header */
    struct record labels[LABELS_KEPT]; /* the first rows of labels */
};

/* Whether standard input has any bytes within two seconds. A program that starts gcsolve often
 * leaves it open without meaning to write. */
bool input_is_offered(void);

/* Opens and surveys a file. Call input_close whatever this returns. */
bool input_open(struct input *input, struct arena *arena, const char *path,
                const struct request *request, enum role role, struct diagnostic *diagnostic);

/* The next row that is not a header, title, comment or the like. */
enum reading input_next(struct input *input, struct record *record, struct diagnostic *diagnostic);

/* Copies all rows to the arena. More than `most` of these `things` are an error, as is a cell past
 * the last column. */
bool input_read_all(struct input *input, int most, const char *things, struct record **records,
                    int *count, struct diagnostic *diagnostic);

/* Tells that --where has dropped the row on this line, so that no warning says that it is used. */
void input_drop_row(struct input *input, int64_t line);

/* Adds a note on how many `things` of a table --where has dropped, if any. */
void note_dropped(const struct sheet *sheet, int64_t dropped, int64_t all, const char *things,
                  struct diagnostics *notes);

/* Whether the file had a byte order mark or, so far, is not UTF-8. */
bool input_wants_bom(const struct input *input);

/* Diagnostics (see base/diagnostic_log.h): when the file is opened (a guessed encoding, aliases,
 * unread columns), and when it has been read (skipped rows, what later rows showed). */
void input_write_first_notes(struct input *input, struct diagnostics *notes);
void input_write_last_notes(struct input *input, struct diagnostics *notes);

/* All notes and warnings on the skill and kit tables, which have been read, and on what no table
 * gives. They depend on the kinds of the first input. `inputs` has one for each role, or NULL; of a
 * scenario of settings, only its sheet is used. */
void tables_write_notes(struct arena *arena, const struct request *request,
                        struct input *const *inputs, struct diagnostics *notes);

/* Safe on a zeroed or closed input. The notes can still be written. */
void input_close(struct input *input);

#endif

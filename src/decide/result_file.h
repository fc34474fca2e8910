/* A file that gcsolve wrote, read back as keys and findings. Its keys depend on all its rows, and a
 * pipe gives those only once, so they wait in a temporary file. */
#ifndef GCSOLVE_DECIDE_RESULT_FILE_H
#define GCSOLVE_DECIDE_RESULT_FILE_H

#include "decide/change.h"
#include "import/input.h"

#include <stdio.h>

enum { KEYS_MAX = 32 };

/* A cell is valid UTF-8, so it does not hold this byte. */
#define END_OF_CELL '\xff'

struct result_file {
    struct input input;
    int status_cell, answer_cell, bound_cell;
    int kind_cell, win_rate_cell; /* negative if absent; the last also without --estimate */
    int key_cells[KEYS_MAX];
    int key_count;
    bool *is_result; /* per cell: its column is an answer, a plan, a margin or the like */
    FILE *spool;
    int64_t row_count;
    struct text row;    /* the cells of the current row, each with its END_OF_CELL */
    struct span *cells; /* the same, cut up; those of results are empty */
};

struct result_row {
    struct span keys[KEYS_MAX]; /* valid until the next row is read */
    int matched_keys;           /* so many of the first count in a match */
    struct finding finding;
};

/* Call result_file_close whatever this returns. */
bool result_file_open(struct result_file *file, struct arena *arena, const char *path,
                      const struct request *request, struct diagnostic *diagnostic);

/* Finds in both the columns of --key, or else the label and the kit. */
bool result_files_find_keys(struct result_file *old, struct result_file *new, struct arena *arena,
                            const struct request *request, struct diagnostic *diagnostic);

/* Reads and checks all the rows. */
bool result_file_load(struct result_file *file, struct arena *scratch,
                      struct diagnostic *diagnostic);

/* After that, they can be gone through any number of times. */
void result_file_rewind(struct result_file *file);
bool result_file_next(struct result_file *file, struct result_row *row,
                      struct diagnostic *diagnostic);

void result_file_close(struct result_file *file);

#endif

/* A file that gcsolve wrote, read back as keys and findings. */
#ifndef GCSOLVE_DECIDE_RESULT_FILE_H
#define GCSOLVE_DECIDE_RESULT_FILE_H

#include "decide/change.h"
#include "import/input.h"

enum { KEYS_MAX = 32 };

struct result_file {
    struct input input;
    int status_cell, answer_cell, bound_cell;
    int key_cells[KEYS_MAX];
    int key_count;
};

struct result_row {
    struct span keys[KEYS_MAX]; /* valid until the next row is read */
    struct finding finding;
};

/* Call input_close on its input, whatever this returns. */
bool result_file_open(struct result_file *file, struct arena *arena, const char *path,
                      const struct request *request, struct problem *problem);

/* Finds in both the columns of --key, or else the label and the kit. */
bool result_files_find_keys(struct result_file *old, struct result_file *new, struct arena *arena,
                            const struct request *request, struct problem *problem);

enum reading result_file_next(struct result_file *file, struct arena *scratch,
                              struct result_row *row, struct problem *problem);

#endif

/* A table of skills or of kits, which is read whole. */
#ifndef GCSOLVE_KITS_TABLE_H
#define GCSOLVE_KITS_TABLE_H

#include "import/input.h"

enum { KITS_MAX = 10000, SKILL_ROWS_MAX = 200000 };

struct whole_table {
    struct input input;
    const struct sheet *sheet; /* NULL if the run has no such table */
    struct record *records;
    int count;
};

/* `role` is ROLE_SKILLS or ROLE_KITS. Call input_close on its input whatever this returns. */
bool whole_table_read(struct whole_table *table, struct arena *arena, const struct request *request,
                      enum role role, struct diagnostic *diagnostic);

#endif

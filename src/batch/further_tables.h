/* Reads the tables of --table. */
#ifndef GCSOLVE_BATCH_FURTHER_TABLES_H
#define GCSOLVE_BATCH_FURTHER_TABLES_H

#include "batch/batch.h"

enum { FURTHER_ROWS_MAX = 1000000 };

struct further_tables {
    struct further_table items[FURTHER_MAX];
    struct input input; /* of the one being read */
    bool wants_bom;
};

/* `out` gets what the batch's action says of each. Call input_close whatever this returns. */
bool further_tables_read(struct further_tables *tables, struct arena *arena,
                         const struct batch *batch, struct text *out, struct diagnostics *notes,
                         struct diagnostic *diagnostic);

#endif

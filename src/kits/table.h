/* A table of skills or of kits, which is read whole. */
#ifndef GCSOLVE_KITS_TABLE_H
#define GCSOLVE_KITS_TABLE_H

#include "import/input.h"

enum { KITS_MAX = 10000, SKILL_ROWS_MAX = 200000 };

/* What a row of --add-skill has beside its record, whose line is 0. */
struct added_skill {
    struct span kit;   /* empty for every kit */
    column_mask gives; /* no formula replaces these */
};

struct whole_table {
    struct input input;
    const struct sheet *sheet; /* NULL if the run has no such table */
    struct record *records;
    int count;
    int own_count, own_cells;  /* the rows and headers of the file; the rest are added */
    struct added_skill *added; /* per added row */
};

/* `role` is ROLE_SKILLS, ROLE_ENEMY_SKILLS or ROLE_KITS. Call input_close on its input whatever
 * this returns. */
bool whole_table_read(struct whole_table *table, struct arena *arena, const struct request *request,
                      enum role role, struct diagnostic *diagnostic);

/* NULL for a row of the file. */
static inline const struct added_skill *whole_table_added(const struct whole_table *table,
                                                          int row) {
    return row < table->own_count ? NULL : &table->added[row - table->own_count];
}

#endif

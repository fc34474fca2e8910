/* Settings and swept values. They replace a row's fields, and show in its output cells, so that the
 * result row is the scenario that was solved. */
#ifndef GCSOLVE_BATCH_OVERRIDES_H
#define GCSOLVE_BATCH_OVERRIDES_H

#include "batch/batch.h"
#include "columns/read_scenario.h"

/* How a value is written in the column's output cell. COLUMN_NONE is for a cell with no unit. */
struct cell_style overrides_style(const struct batch *batch, const struct sheet *sheet,
                                  enum column column);

/* The value on each axis, at this index in the sweep's grid. */
void overrides_find_point(const struct request *request, int64_t index, decimal *point);

/* Whether what the command line says of a column is only what its formula starts from. */
bool overrides_feed_formula(const struct program *program, enum column column);

void overrides_apply_settings(struct worker *worker, struct job *job, struct fields *fields);

/* An axis over one item of a list becomes an item_override. Returns the number of those. */
int overrides_apply_axes(struct worker *worker, struct job *job, struct fields *fields,
                         struct item_override *overrides);

/* A damage from the command line takes the place of a table's min_damage and max_damage, which
 * would otherwise outrank it. So does the enemy's. */
bool overrides_replace_ends(struct worker *worker, struct job *job, struct fields *fields);

#endif

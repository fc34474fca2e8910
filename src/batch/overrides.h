/* Settings and swept values. They replace a row's fields, and show in its output cells, so that the
 * result row is the scenario that was solved. */
#ifndef GCSOLVE_BATCH_OVERRIDES_H
#define GCSOLVE_BATCH_OVERRIDES_H

#include "batch/batch.h"
#include "columns/read_scenario.h"

void overrides_apply_settings(struct worker *worker, struct job *job, struct field *fields);

/* An axis over one item of a list becomes a tweak. Returns the number of those. */
int overrides_apply_axes(struct worker *worker, int64_t point, struct job *job,
                         struct field *fields, struct tweak *tweaks);

/* Writes the cells that can only be known once the scenario is read. */
bool overrides_show(struct worker *worker, struct job *job);

#endif

/* Warnings of what a run is given, but its kinds do not read. */
#ifndef GCSOLVE_BATCH_KIND_WARNINGS_H
#define GCSOLVE_BATCH_KIND_WARNINGS_H

#include "base/diagnostic_log.h"
#include "batch/batch.h"

/* Warns of what these kinds leave unread in the settings and in the tables of skills and kits. It
 * is called again for the kinds that only a file's later rows have. */
void batch_warn_of_kinds(struct arena *arena, const struct batch *batch, unsigned kinds,
                         struct diagnostics *notes);

#endif

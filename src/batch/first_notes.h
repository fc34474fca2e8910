/* What a run says of its tables and formulas before the first row. */
#ifndef GCSOLVE_BATCH_FIRST_NOTES_H
#define GCSOLVE_BATCH_FIRST_NOTES_H

#include "base/diagnostic_log.h"
#include "batch/prepare.h"

/* Adds to `run->notes`. The kits are made, and the source is started. */
void run_write_notes(struct run *run);

/* Warns of what these kinds leave unread in the settings and in the tables of skills and kits. It
 * is called again for the kinds that only a file's later rows have. */
void batch_warn_of_kinds(struct arena *arena, const struct batch *batch, unsigned kinds,
                         struct diagnostics *notes);

#endif

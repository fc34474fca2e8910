/* What a run says of its tables and formulas before the first row. */
#ifndef GCSOLVE_BATCH_FIRST_NOTES_H
#define GCSOLVE_BATCH_FIRST_NOTES_H

#include "batch/prepare.h"

/* Adds to `run->notes`. The kits are made, and the source is started. */
void run_write_notes(struct run *run);

#endif

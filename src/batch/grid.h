/* What goes in the grid of kits by enemies, the second sheet of a workbook. */
#ifndef GCSOLVE_BATCH_GRID_H
#define GCSOLVE_BATCH_GRID_H

#include "batch/batch.h"

/* NULL unless the run writes answers for kits to a workbook. The batch has its layout. */
const struct grid_style *grid_style_of(struct arena *arena, const struct batch *batch);

/* The entry of a job that has a kit and whose cells are filled. It lasts as long as the job. */
const struct grid_entry *grid_entry_of(struct worker *worker, const struct job *job);

#endif

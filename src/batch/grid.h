/* What goes in the grid of kits by enemies, the second sheet of a workbook. */
#ifndef GCSOLVE_BATCH_GRID_H
#define GCSOLVE_BATCH_GRID_H

#include "batch/batch.h"

/* NULL unless the run writes answers for kits to a workbook. The batch has its layout. */
const struct grid_style *grid_style_of(struct arena *arena, const struct batch *batch);

/* Adds the entry of a job whose cells are filled, in a batch whose style has a grid. */
void grid_write_job(struct worker *worker, const struct job *job);

#endif

/* A plan as a table for a terminal, a stretch of casts to a line. */
#ifndef GCSOLVE_VIEW_TERMINAL_STEPS_H
#define GCSOLVE_VIEW_TERMINAL_STEPS_H

#include "view/plan_segment.h"
#include "view/solved_row.h"
#include "view/terminal/terminal.h"

/* The playback is of a plan for the row's scenario. */
void steps_write(const struct terminal *terminal, const struct solved_row *solved,
                 const struct playback *playback);

#endif

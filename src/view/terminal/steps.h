/* A plan as a table for a terminal, a stretch of casts to a line. */
#ifndef GCSOLVE_VIEW_TERMINAL_STEPS_H
#define GCSOLVE_VIEW_TERMINAL_STEPS_H

#include "view/solved_row.h"
#include "view/terminal/terminal.h"

/* The plan is for the subject's scenario, and its casts must be legal. */
void steps_write(const struct terminal *terminal, const struct solved_row *solved,
                 const struct plan *plan);

#endif

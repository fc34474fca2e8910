/* A plan as a table for a terminal, a stretch of casts to a line. */
#ifndef GCSOLVE_VIEW_TERMINAL_STEPS_H
#define GCSOLVE_VIEW_TERMINAL_STEPS_H

#include "rules/plan.h"
#include "rules/scenario.h"
#include "view/terminal/terminal.h"

/* The plan must have a cast, and its casts must be legal. */
void steps_write(const struct terminal *terminal, const struct scenario *scenario,
                 const struct plan *plan);

#endif

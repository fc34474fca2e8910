/* A plan for a terminal: its lanes in time, and each skill's share of the damage. */
#ifndef GCSOLVE_VIEW_TERMINAL_CHART_H
#define GCSOLVE_VIEW_TERMINAL_CHART_H

#include "view/solved_row.h"
#include "view/summary.h"
#include "view/terminal/terminal.h"

/* The chart's columns, and the most casts that it can tell apart. */
enum { CHART_WIDTH = 60, CHART_CASTS = 40 };

/* The summary's length must be above 0. */
void chart_write(const struct terminal *terminal, const struct solved_row *solved,
                 const struct summary *summary);

void chart_write_shares(const struct terminal *terminal, const struct scenario *scenario,
                        const struct summary *summary);

#endif

/* A plan for a terminal: a table of its casts, its lanes in time, and each skill's share. */
#ifndef GCSOLVE_VIEW_TERMINAL_PLAN_TABLES_H
#define GCSOLVE_VIEW_TERMINAL_PLAN_TABLES_H

#include "view/plan_segment.h"
#include "view/solved_row.h"
#include "view/summary.h"
#include "view/terminal/terminal.h"

/* The playback is of a plan for the row's scenario. */
void steps_write(const struct terminal *terminal, const struct solved_row *solved,
                 const struct playback *playback);

/* The chart's columns, and the most casts that it can tell apart. */
enum { CHART_WIDTH = 60, CHART_CASTS = 40 };

/* The summary's length must be above 0. */
void chart_write(const struct terminal *terminal, const struct solved_row *solved,
                 const struct summary *summary);

void chart_write_shares(const struct terminal *terminal, const struct scenario *scenario,
                        const struct summary *summary);

#endif

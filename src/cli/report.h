/* The parts of report that the daily run uses too. */
#ifndef GCSOLVE_CLI_REPORT_H
#define GCSOLVE_CLI_REPORT_H

#include "batch/answer.h"
#include "view/page/report.h"

struct reporting {
    struct report *report;
    struct span resource;
};

/* Makes an action gather a report, with `reporting` as its context. Its `run` and `finish` must
 * call the two functions below. */
void reporting_join(struct reporting *reporting, struct action *action);

void reporting_add_row(struct worker *worker, const struct job *job, const struct outcome *outcome);
void reporting_write_page(void *context, const struct batch *batch, const struct totals *totals,
                          struct text *out);

#endif

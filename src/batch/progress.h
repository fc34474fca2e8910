/* The line on a terminal that says how far a long run has come. */
#ifndef GCSOLVE_BATCH_PROGRESS_H
#define GCSOLVE_BATCH_PROGRESS_H

#include "batch/source.h"

/* How many tasks the whole run has. */
struct forecast {
    double tasks; /* 0 if that is not known */
    bool exact;
};

struct progress {
    bool wanted, on_screen;
    int64_t started, due; /* on the clock */
    int64_t tasks;        /* that are done */
    int64_t probes;       /* the solves of searches, also in tasks that are not done */
    struct forecast forecast;
};

void progress_start(struct progress *progress, const struct request *request);

/* From the tasks that the source has given out, and the share of its input that they took. */
struct forecast progress_forecast(const struct source *source, int64_t given);

/* "1200 of about 50000 rows in 3 s, 2 min left, 9100 probes, 4 failed" */
void progress_describe(struct text *text, const struct progress *progress,
                       const struct totals *totals, int64_t now);

/* Draws the line, if that is due. */
void progress_show(struct progress *progress, const struct totals *totals);

/* Makes way for other text. */
void progress_clear(struct progress *progress);

#endif

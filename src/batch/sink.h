/* Where the jobs' output ends up. One thread at a time may use it. */
#ifndef GCSOLVE_BATCH_SINK_H
#define GCSOLVE_BATCH_SINK_H

#include "base/diagnostic_log.h"
#include "batch/progress.h"
#include "sheet/writer.h"

struct sink {
    const struct batch *batch;
    struct writer writer;
    struct results ready; /* what the action has made of the output */
    struct diagnostic_log log;
    struct text shown; /* what the log has let through */
    struct totals totals;
    struct progress progress;
};

/* A sheet as the request's options ask for it, also for a command that writes one with no batch.
 * `style` needs its headings and its input's separator and mark; sheet_style fills in the rest. */
void sheet_open(struct writer *writer, const struct request *request);
struct style sheet_style(struct writer *writer, const struct request *request, struct style style);
void sheet_start(struct writer *writer, const struct request *request, struct style style,
                 bool wants_bom);

bool sink_open(struct sink *sink, const struct request *request, struct diagnostic *diagnostic);

/* Each of these reports its own failure on standard error. */

/* Writes the header, if there is to be one. */
bool sink_start(struct sink *sink, const struct batch *batch, bool wants_bom);

/* Takes what some whole jobs produced. */
bool sink_write(struct sink *sink, const struct results *results,
                const struct diagnostics *diagnostics, const struct totals *totals);

/* Hands the action the values that those jobs put aside. */
bool sink_collect_aside(struct sink *sink, const struct results *aside);

/* Completes the output. Whether it `wants_bom` may have been learnt since the start. */
bool sink_finish(struct sink *sink, bool wants_bom);

/* Ends the output, finished or not. Standard output gets the rows that a table still holds. */
void sink_close(struct sink *sink);

/* Writes a diagnostic to standard error, and returns false. */
bool report_diagnostic(const struct diagnostic *diagnostic);

#endif

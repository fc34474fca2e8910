/* What a user would not guess of how a workbook was read: hidden cells, totals and the like. */
#ifndef GCSOLVE_IMPORT_WORKBOOK_NOTES_H
#define GCSOLVE_IMPORT_WORKBOOK_NOTES_H

#include "base/diagnostic_log.h"
#include "import/classify_row.h"

enum row_finding {
    NOTED_HIDDEN,
    NOTED_STALE,
    NOTED_FRAMES,
    NOTED_SUM,
    NOTED_SPLIT,
    NOTED_TOTALS,
    NOTED_CONTINUED,
    ROW_FINDINGS
};
enum { RUNS_KEPT = 8 };

/* The rows of one finding: the first runs of them, and a count of the rest. */
struct row_runs {
    struct {
        int64_t first, last;
    } runs[RUNS_KEPT];
    int count;
    int64_t more;
};

struct workbook_notes {
    struct row_runs found[ROW_FINDINGS];
};

/* Takes each row in turn. */
void workbook_notes_watch(struct workbook_notes *notes, const struct sheet *sheet,
                          const struct record *record, enum row_sort sort);

/* Adds diagnostics (see base/diagnostic_log.h), once the sheet has been read. */
void workbook_notes_write(const struct workbook_notes *notes, const struct sheet *sheet,
                          struct diagnostics *diagnostics);

#endif

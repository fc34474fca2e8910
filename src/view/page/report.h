/* Many rows as one HTML page, which has no scripts and loads nothing. Each of its sections keeps a
 * bounded number of items and says how many it left out, so neither the page nor the memory grows
 * with the input. */
#ifndef GCSOLVE_VIEW_PAGE_REPORT_H
#define GCSOLVE_VIEW_PAGE_REPORT_H

#include "base/text.h"
#include "view/page/entry.h"

/* What the page rests on. Its reader has seen neither the command nor standard error. */
enum assumption_sort {
    ASSUMED_WARNINGS,
    ASSUMED_SETTINGS,
    ASSUMED_FORMULAS,
    ASSUMED_FILTERS,
    ASSUMED_COLUMNS, /* those read from a header of another name */
    ASSUMED_NOTES,   /* such as the defaults in force */
};
enum { ASSUMED_COUNT = ASSUMED_NOTES + 1 };

/* All is plain text, and may be empty. */
struct assumptions {
    struct span title;
    struct span source; /* the files */
    struct span lines[ASSUMED_COUNT];
};

/* Every page starts so, which tells it from a user's own. */
#define REPORT_START                                                                               \
    "<!DOCTYPE html>\n<html lang=en><head><meta charset=utf-8>\n"                                  \
    "<meta http-equiv=Content-Security-Policy "

struct report;

/* NULL if there is no memory. */
struct report *report_new(void);

/* Whether the row's plan may be drawn. Any thread may ask at any time. */
bool report_wants_card(const struct report *report, const struct solved_row *solved);

/* Takes the rows in order, on one thread at a time. It copies what it keeps. */
void report_add(struct report *report, const struct entry *entry);

/* Writes the page, once. `unproven` counts the rows that are not proven, and the charts in
 * which a search for breakpoints passed over such values. */
void report_write(struct text *page, struct report *report, const struct assumptions *assumptions,
                  int64_t unproven);

void report_free(struct report *report);

#endif

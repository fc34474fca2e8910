/* What the page rests on. Its reader has seen neither the command nor standard error. */
#ifndef GCSOLVE_VIEW_PAGE_ASSUMPTIONS_H
#define GCSOLVE_VIEW_PAGE_ASSUMPTIONS_H

#include "base/text.h"

enum premise {
    PREMISE_WARNINGS,
    PREMISE_SETTINGS,
    PREMISE_FORMULAS,
    PREMISE_FILTERS,
    PREMISE_COLUMNS, /* those read from a header of another name */
    PREMISE_NOTES,   /* such as the defaults in force */
};
enum { PREMISE_COUNT = PREMISE_NOTES + 1 };

/* All is plain text, and may be empty. */
struct assumptions {
    struct span title;
    struct span source; /* the files */
    struct span lines[PREMISE_COUNT];
};

struct grid;

/* Adds the section on what was assumed, with the stats of the grid's enemies. */
void assumptions_write(struct text *page, const struct assumptions *assumptions,
                       const struct grid *grid);

#endif

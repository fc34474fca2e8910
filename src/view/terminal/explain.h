/* A row and its plan, set out for a person at a terminal. */
#ifndef GCSOLVE_VIEW_TERMINAL_EXPLAIN_H
#define GCSOLVE_VIEW_TERMINAL_EXPLAIN_H

#include "view/solved_row.h"
#include "view/terminal/terminal.h"

/* The plan that a row brought with it. */
struct attempt {
    struct plan plan;   /* as far as it is legal */
    decimal score;      /* if all of it is */
    struct span reason; /* why it is not; else empty */
};

/* Explains `own`, and how far it is from the best; or if that is NULL, the best plan. */
void explain_write(const struct terminal *terminal, const struct solved_row *solved,
                   const struct attempt *own);

#endif

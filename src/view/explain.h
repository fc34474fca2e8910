/* A row and its plan, set out for a person at a terminal. */
#ifndef GCSOLVE_VIEW_EXPLAIN_H
#define GCSOLVE_VIEW_EXPLAIN_H

#include "rules/replay.h"
#include "view/subject.h"
#include "view/terminal.h"

/* The plan that a row brought with it. */
struct own_plan {
    struct plan plan;       /* empty if it could not be read */
    struct verdict verdict; /* of replaying it */
    struct span reason;     /* why it is not accepted; empty if it is legal */
};

/* Explains `own`, and how far it is from the best; or if that is NULL, the best plan. */
void explain_write(const struct terminal *terminal, const struct subject *subject,
                   const struct own_plan *own);

#endif

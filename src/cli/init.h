/* The configuration file that `init` prints. Lines of prose start with ##, and the lines to choose
 * from with one #. */
#ifndef GCSOLVE_CLI_INIT_H
#define GCSOLVE_CLI_INIT_H

#include "import/sample.h"

struct draft {
    const struct request *request;
    struct arena *arena;
    struct sample *samples[ROLE_COUNT]; /* NULL for a table that the run lacks */
    const struct sheet *sheets[ROLE_COUNT];
    struct sample *skills, *enemies; /* without --skills, one table is both */
    unsigned kinds;
    struct text *text;
};

/* Adds each doubt about the tables, in the order in which its formulas must run. */
void draft_add_doubts(struct draft *draft);

/* The parts of it that look at the tables' values. */
void draft_add_owners(struct draft *draft);
void draft_add_filters(struct draft *draft, const struct sample *sample);

/* Adds a line of prose that says when, unless that is NULL, and the option, commented out. See
 * import/advice.h for its signs. */
void draft_offer(struct draft *draft, const struct sample *sample, int cell, const char *when,
                 const char *option);

/* Adds the column's first values, in parentheses. */
void draft_add_values(struct draft *draft, const struct sample *sample, int cell);

/* The next cell after `cell` that nothing reads and whose header has one of `words`, or -1. */
int draft_next_candidate(const struct sample *sample, int cell, const char *words);

#endif

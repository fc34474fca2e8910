/* What the page needs of one solved row, in a form that outlives the scenario. */
#ifndef GCSOLVE_VIEW_PAGE_ENTRY_H
#define GCSOLVE_VIEW_PAGE_ENTRY_H

#include "base/results.h"
#include "view/page/figure.h"

/* Each part is ready to stand in HTML, and may be empty. */
enum part {
    PART_NAME,
    PART_KIT,
    PART_PLACE,
    PART_TITLE,
    PART_CURVE, /* the title without the last swept value: it names the step chart */
    PART_POINT, /* the swept values */
    PART_AXIS,  /* the last swept column */
    PART_STATS, /* of the targets */
    PART_MEASURE,
    PART_OUTCOME,
    PART_MESSAGE,
    PART_PLAN, /* only in a sweep */
    PART_CARD,
};
enum { PART_COUNT = PART_CARD + 1 };

struct entry_skill {
    struct span name; /* as HTML */
    bool used;        /* by the plan; or it may be, by a better one that was not found */
};

struct entry {
    const char *file; /* with the line, it tells one input row from the next */
    int64_t line;
    struct answer answer;
    decimal value, until; /* of the last swept column */
    wide one;             /* what stands for 1 in those */
    bool later_value, is_estimate, starts_unsure;
    struct span parts[PART_COUNT];
    const struct entry_skill *skills; /* none without a plan, or if they have no names */
    int skill_count;
};

/* Adds the row's entry to the results, which also hold its texts. */
void entry_make(struct results *results, struct arena *arena, const struct solved_row *solved,
                bool with_card);

#endif

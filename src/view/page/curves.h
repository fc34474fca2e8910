/* The page's step charts: how the answer of each row and kit follows the last swept value. */
#ifndef GCSOLVE_VIEW_PAGE_CURVES_H
#define GCSOLVE_VIEW_PAGE_CURVES_H

#include "view/page/entry.h"

enum { CURVES_MAX = 120, CURVE_RUNS_MAX = 256, CURVE_LISTED_MAX = 40 };

/* Neighbouring values with one answer. It reaches to where the next begins. */
struct run {
    struct answer answer;
    decimal from;
    int64_t point;   /* how many values came before it */
    bool breakpoint; /* it and the run before it are both proven */
};

/* One chart. When its runs fill up, every other one is dropped. */
struct curve {
    struct run runs[CURVE_RUNS_MAX];
    int run_count;
    int64_t stride;          /* one run in so many is kept */
    int64_t runs_seen;       /* kept or not */
    struct run latest;       /* kept or not */
    decimal last_value, end; /* the last entry's value, and how far its answer holds */
    wide one;                /* what stands for 1 in swept values */
    int64_t points, breakpoints, unproven;
    int64_t estimates; /* breakpoints that are so only by --estimate; not among the others */
    bool has_unsure;   /* stretches in which --breakpoints knows no answer */
    bool rises, falls; /* values that do both are drawn evenly spaced */
    enum kind kind;    /* known once there is a measure */
    struct text title, axis, measure;
    struct text listed; /* table rows: the first value, and the first breakpoints */
};

/* A zeroed struct is empty. */
struct curves {
    struct curve curves[CURVES_MAX + 1]; /* the last serves each in turn of those not drawn */
    int64_t count;                       /* drawn or not */
};

/* Entries come in order. */
void curves_add(struct curves *curves, const struct entry *entry);

/* Call it once, after the last entry. The charts of one kind share their scale. */
void curves_write(struct text *page, struct curves *curves);

void curves_free(struct curves *curves);

#endif

/* One solved row, as the views see it. It borrows all that it points to. */
#ifndef GCSOLVE_VIEW_SUBJECT_H
#define GCSOLVE_VIEW_SUBJECT_H

#include "rules/result.h"
#include "rules/scenario.h"

/* The value that a sweep gave to one column. */
struct swept {
    struct span name;
    decimal value;
};

struct subject {
    int64_t row;               /* the same for all kits and swept values of one input row */
    struct span name;          /* what the row calls itself; may be empty */
    struct span place;         /* FILE:LINE; may be empty */
    struct span kit;           /* empty without kits */
    const struct swept *swept; /* the last one changes fastest */
    int swept_count;
    bool later_value;                /* the sweep is past its first point for this row and kit */
    const struct scenario *scenario; /* NULL if the row is an error */
    struct result result;            /* its plan has passed the replay */
    struct span message;
    bool missed; /* the answer is not the expected one */
};

static inline enum status subject_status(const struct subject *subject) {
    return subject->scenario ? result_status(&subject->result) : STATUS_ERROR;
}

/* The row's name, or failing that its place. */
static inline struct span subject_name(const struct subject *subject) {
    if (subject->name.length != 0)
        return subject->name;
    return subject->place.length != 0 ? subject->place : span_of("Scenario");
}

/* How much worse `score` is than `other`; negative if it is better. */
static inline decimal shortfall(enum kind kind, decimal score, decimal other) {
    return kind_maximises(kind) ? other - score : score - other;
}

#endif

/* One solved row, as the views see it. It borrows all that it points to. */
#ifndef GCSOLVE_VIEW_SOLVED_ROW_H
#define GCSOLVE_VIEW_SOLVED_ROW_H

#include "rules/result.h"
#include "rules/scenario.h"

struct duel_profile;
struct profile;

/* The value that a sweep gave to one column. */
struct swept {
    struct span name;
    decimal value;
    decimal until; /* the answer holds up to this value, unless a later row changes it */
    wide one;      /* what stands for 1 in both */
};

struct solved_row {
    const char *file; /* one pointer for all its rows; NULL for a scenario made of settings */
    int64_t line;
    struct span name;          /* what the row calls itself; may be empty */
    struct span kit;           /* empty without kits */
    struct span resource;      /* what the tables call it; empty for mana */
    const struct swept *swept; /* the last one changes fastest */
    int swept_count;
    bool later_value;                /* the sweep is past its first point for this row and kit */
    const struct scenario *scenario; /* NULL if the row is an error */
    struct result result;            /* its plan has passed the replay */
    const struct profile *profile;   /* under chance, if it was asked for and could be made */
    const struct duel_profile *duel; /* likewise, where both sides act */
    bool in_turns;                   /* both sides act, and every time is a whole number */
    struct span message;
    bool is_estimate;   /* it is a breakpoint only by --estimate */
    bool starts_unsure; /* --breakpoints knows no answer from here to the next row */
    bool missed;        /* the answer is not the expected one */
};

static inline enum status solved_row_status(const struct solved_row *solved) {
    return solved->scenario ? result_status(&solved->result) : STATUS_ERROR;
}

/* The row as its plan and profile see it: in a one-sided kind, if it was solved as one. */
static inline struct solved_row solved_row_as_solved(const struct solved_row *solved) {
    struct solved_row inner = *solved;
    if (solved->result.solved_as)
        inner.scenario = solved->result.solved_as;
    return inner;
}

/* Whether the answer is a chance. Chances are compared in points, and all else as ratios. */
static inline bool kind_scores_chance(enum kind kind) {
    return kind_objective(kind) == OBJECTIVE_ODDS;
}

/* Whether the answer is the chance to win against an enemy that acts. */
static inline bool kind_scores_wins(enum kind kind) {
    return kind_is_two_sided(kind) && kind_scores_chance(kind);
}

/* How much worse `score` is than `other`; negative if it is better. */
static inline decimal shortfall(enum kind kind, decimal score, decimal other) {
    return kind_maximises(kind) ? other - score : score - other;
}

#endif

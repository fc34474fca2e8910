/* Counted work, so that a search stops at the same place on every machine.
 *
 * One unit is about a nanosecond on a 2 GHz core. A search never asks how much is left: it follows
 * one fixed schedule until budget_spend says stop. So more effort continues a run, and cannot end
 * worse, if a step that the row's end cuts short keeps nothing that it would not have kept on its
 * way. Only code that shares a row's work out among whole searches reads `limit`. */
#ifndef GCSOLVE_BASE_BUDGET_H
#define GCSOLVE_BASE_BUDGET_H

#include <stdbool.h>
#include <stdint.h>

/* The work that --effort 1 allows a row. */
#define BUDGET_PER_EFFORT INT64_C(2000000000)

/* The work that a row's first steps, and most last resorts, may take whatever its effort. */
#define BUDGET_FALLBACK INT64_C(50000000)

struct budget {
    int64_t spent;
    int64_t pause;    /* budget_spend takes its slow path from here on */
    int64_t slice;    /* where the current slice ends */
    int64_t limit;    /* where the row ends */
    int64_t deadline; /* on the monotonic clock, in nanoseconds; 0 for none */
    bool timed_out;
};

/* `nanoseconds` is a limit on wall time, or 0 for none. */
void budget_start(struct budget *budget, int64_t work, int64_t nanoseconds);

/* A fresh budget of `limit` units, with the deadline of `row`. */
struct budget budget_like(const struct budget *row, int64_t limit);

/* The slow path of budget_spend. */
bool budget_check(struct budget *budget);

/* Counts work. False once the current slice, the row's work or its time has run out. */
static inline bool budget_spend(struct budget *budget, int64_t work) {
    budget->spent += work;
    return budget->spent < budget->pause || budget_check(budget);
}

/* The same, for the first steps of a row, which may take BUDGET_FALLBACK even if it has less. */
static inline bool budget_spend_or_fall_back(struct budget *budget, int64_t work) {
    return budget_spend(budget, work) || budget->spent <= BUDGET_FALLBACK;
}

/* Whether the whole row must stop, rather than just a slice. */
static inline bool budget_over(const struct budget *budget) {
    return budget->spent >= budget->limit || budget->timed_out;
}

/* Holds a method to `work` more units, within any slice that is already open. Pass the result to
 * budget_close_slice. */
int64_t budget_open_slice(struct budget *budget, int64_t work);
void budget_close_slice(struct budget *budget, int64_t outer);

/* The monotonic clock, in nanoseconds. */
int64_t clock_now(void);

#endif

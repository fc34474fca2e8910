#include "base/budget.h"

#include <time.h>

/* The work between two looks at the clock. */
enum { CLOCK_INTERVAL = 500000 };

int64_t clock_now(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static void set_pause(struct budget *budget) {
    budget->pause = budget->timed_out ? 0 : budget->slice;
    if (budget->deadline != 0 && budget->pause - budget->spent > CLOCK_INTERVAL)
        budget->pause = (budget->spent / CLOCK_INTERVAL + 1) * CLOCK_INTERVAL;
}

void budget_start(struct budget *budget, int64_t work, int64_t nanoseconds) {
    *budget = (struct budget){.slice = work, .limit = work};
    if (nanoseconds > 0)
        budget->deadline = clock_now() + nanoseconds;
    set_pause(budget);
}

bool budget_check(struct budget *budget) {
    if (budget->deadline != 0 && clock_now() >= budget->deadline)
        budget->timed_out = true;
    set_pause(budget);
    return budget->spent < budget->pause;
}

struct budget budget_like(const struct budget *row, int64_t limit) {
    struct budget budget;
    budget_start(&budget, limit, 0);
    budget.deadline = row->deadline;
    budget_check(&budget);
    return budget;
}

int64_t budget_open_slice(struct budget *budget, int64_t work) {
    int64_t outer = budget->slice;
    if (work < outer - budget->spent)
        budget->slice = budget->spent + work;
    set_pause(budget);
    return outer;
}

void budget_close_slice(struct budget *budget, int64_t outer) {
    budget->slice = outer;
    set_pause(budget);
}

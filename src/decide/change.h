/* How the best answer of a row differs between two runs. */
#ifndef GCSOLVE_DECIDE_CHANGE_H
#define GCSOLVE_DECIDE_CHANGE_H

#include "rules/result.h"

/* One row of a result file. A number that it does not have is 0. */
struct finding {
    decimal answer, bound;
    enum status status;
};

enum difference {
    DIFFERENCE_SAME,
    DIFFERENCE_UP,
    DIFFERENCE_DOWN,
    DIFFERENCE_UNSURE,
    DIFFERENCE_ADDED,
    DIFFERENCE_REMOVED,
};

static inline const char *difference_name(enum difference difference) {
    static const char *const names[] = {"same", "up", "down", "unsure", "added", "removed"};
    return names[difference];
}

/* Infeasible is above every answer. Up and down are proven, even if the answers are not. */
enum difference change_direction(const struct finding *old, const struct finding *new);

/* False unless both are proven numbers, and the old one is not 0. */
bool change_percent(const struct finding *old, const struct finding *new, decimal *percent);

/* Whether it is proven that the change is larger than `percent` of the old answer, or is one to or
 * from infeasible. */
bool change_exceeds(const struct finding *old, const struct finding *new, decimal percent);

#endif

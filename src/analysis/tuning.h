/* Which of some values, numbered from 0 in rising order, give an answer that is wanted. */
#ifndef GCSOLVE_ANALYSIS_TUNING_H
#define GCSOLVE_ANALYSIS_TUNING_H

#include "columns/expected.h"

/* In place of a value's number. */
enum { TUNING_NONE = -1, TUNING_UNPROVEN = -2 };

struct tuner {
    /* The sides of what is wanted on which the value's answer may lie. False if it has no answer,
     * such as in an error. */
    bool (*place)(void *context, int64_t value, struct sides *sides);
    void *context;
    int64_t first, last;
};

struct tuning {
    int64_t least, greatest; /* of the values that fit */
    int64_t hole;            /* the first between them that does not, or TUNING_NONE */
    int64_t first_past;      /* after bisection, if none fits: the first that has gone past them */
};

/* For an answer that never falls as the value rises, or else never rises. It places at most twice
 * the logarithm of their number. False if one has no answer. */
bool tuning_bisect(const struct tuner *tuner, bool answer_rises, struct tuning *tuning);

/* Places every value. */
struct tuning tuning_scan(const struct tuner *tuner);

#endif

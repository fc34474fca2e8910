/* The one monotone search, for the first whole number that is past some threshold; and on top of
 * it, which of some values, numbered from 0 in rising order, give an answer that is wanted. */
#ifndef GCSOLVE_ANALYSIS_THRESHOLD_H
#define GCSOLVE_ANALYSIS_THRESHOLD_H

#include "base/wide.h"
#include "columns/expected.h"

#include <stdbool.h>

/* A probe first gets this part of the work, as a proof can cost far more than a verdict. */
enum { GLANCE_SHARE = 64 };

/* `low` is before the threshold, and `high` is past it, or WIDE_MAX while no such value is known.
 */
struct bracket {
    wide low, high;
};

struct threshold_search {
    /* Moves one end of the bracket to `value`, or further. False if it cannot tell which. */
    bool (*probe)(void *context, wide value, struct bracket *bracket);
    void *context;
    wide most;    /* the greatest value that may be probed */
    wide stride;  /* the first leap of a galloping search; 0 to bisect from the start */
    bool linear;  /* the probe is not monotone, so every value is tried in turn */
    bool hopeful; /* a probe often lands just before the threshold, so every other tries the next */
    /* Optional. A value to probe in place of the search's own, unless it is outside the bracket. */
    wide (*guess)(void *context, const struct bracket *bracket);
};

/* Closes the bracket. False if a probe cannot tell, or no value up to `most` is past. */
bool threshold_find(const struct threshold_search *search, struct bracket *bracket);

/* In place of a value's number. */
enum { TUNING_NONE = -1, TUNING_UNPROVEN = -2 };

struct tuner {
    /* The sides of what is wanted on which the value's answer may lie. False if it has no answer,
     * such as in an error. */
    bool (*place)(void *context, int64_t value, struct sides *sides);
    void *context;
    int64_t first, last;
    /* Optional. About where the answer crosses the top of what is wanted, or else its bottom. False
     * if there is no telling yet. */
    bool (*guess)(void *context, bool of_top, wide *value);
};

struct tuning {
    int64_t least, greatest; /* of the values that fit */
    int64_t hole;            /* the first between them that does not, or TUNING_NONE */
    int64_t first_past;      /* after bisection, if none fits: the first that has gone past them */
};

/* For an answer that never falls as the value rises, or else never rises. It places at most twice
 * the logarithm of their number, or twice that if it is given bad guesses. False if one has no
 * answer. */
bool tuning_bisect(const struct tuner *tuner, bool answer_rises, struct tuning *tuning);

/* Places every value. */
struct tuning tuning_scan(const struct tuner *tuner);

#endif

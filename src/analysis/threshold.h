/* The one monotone search: the first whole number that is past some threshold. */
#ifndef GCSOLVE_ANALYSIS_THRESHOLD_H
#define GCSOLVE_ANALYSIS_THRESHOLD_H

#include "base/wide.h"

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
};

/* Closes the bracket. False if a probe cannot tell, or no value up to `most` is past. */
bool threshold_find(const struct threshold_search *search, struct bracket *bracket);

#endif

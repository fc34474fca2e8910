/* Turns the states of offsets.c into mixes, and keeps track of what can still beat the best. */
#ifndef GCSOLVE_SOLVE_MANA_CORE_COMPLETE_H
#define GCSOLVE_SOLVE_MANA_CORE_COMPLETE_H

#include "solve/mana/core_states.h"

struct finisher {
    struct hunt *hunt;
    const struct shop *part;
    const struct relaxed *relaxed;
    int64_t modulus;    /* the pivot's damage */
    bool wraps;         /* offsets are taken modulo that */
    struct shelf shelf; /* if it has states, a state is finished together with each of them */
    wide searched;      /* no mix with less loss is still to be tried */
    wide skipped;       /* the least loss of a mix that may have been passed over */
    wide limit;         /* the greatest loss that is still of interest */
    int64_t overkill;   /* the most that a mix within the limit can have */
    wide *casts;        /* room for one mix */
};

struct finisher finisher_start(struct hunt *hunt, const struct shop *part,
                               const struct relaxed *relaxed, bool wraps);

/* Offers the better mixes that the pivot's item can make of a state. */
void finisher_try(struct finisher *finisher, struct state state);

/* Gives up on the mixes with this loss or more. */
void finisher_skip(struct finisher *finisher, wide loss);

/* The least cost of a mix that was given up on; NO_LIMIT if none was. */
wide finisher_bound(const struct finisher *finisher);

#endif

/* When the fights under a policy end in a kill, and what they cast. */
#ifndef GCSOLVE_RULES_CHANCE_KILL_TIMES_H
#define GCSOLVE_RULES_CHANCE_KILL_TIMES_H

#include "rules/chance/clocks.h"

struct kill {
    decimal time;
    double chance;
};

struct kill_times {
    int fights; /* 0 if exact; else the size of the sample */
    int count;
    struct kill *kills; /* a time may repeat */
    double *casts;      /* per skill: the mean */
};

/* From seeded fights of the clocks' policy, in the order played. False if they are too long. */
bool kill_times_sample(struct arena *arena, const struct clocks *clocks, struct kill_times *times);

/* In order of time: exact if that is quick, and else from seeded fights. False if even those are
 * too long. */
bool kill_times_find(struct arena *arena, const struct clocks *clocks, struct kill_times *times);

#endif

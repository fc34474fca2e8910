/* Priority play with effects: keep buffs and dots up, then cast the ready skill with the most
 * damage for its time. */
#ifndef GCSOLVE_SOLVE_EFFECTS_PRIORITY_LIST_H
#define GCSOLVE_SOLVE_EFFECTS_PRIORITY_LIST_H

#include "solve/common/work.h"
#include "solve/effects/schedule.h"

enum priority_end { PRIORITY_DONE, PRIORITY_FAILS, PRIORITY_TOO_LONG };

/* The schedule lives in `work->scratch`. Its work is counted, but it is never cut short. */
enum priority_end priority_list_play(const struct effect_instance *instance, struct work *work,
                                     struct schedule *schedule, wide *score);

#endif

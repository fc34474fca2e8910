/* Plays a plan against an enemy that acts, each cast as early as the rules allow. */
#ifndef GCSOLVE_RULES_DUEL_PLAN_PLAY_H
#define GCSOLVE_RULES_DUEL_PLAN_PLAY_H

#include "rules/simulate.h"

/* A duel scores 1 or 0, and a race the time of its win, without which its plan is at fault. A row
 * with chance in it gets FAULT_LEFT_TO_CHANCE. */
struct verdict plan_play(struct arena *arena, const struct scenario *scenario,
                         const struct plan *plan);

#endif

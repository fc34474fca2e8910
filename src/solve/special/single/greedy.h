/* First plans for an instance, found without a search. */
#ifndef GCSOLVE_SOLVE_SPECIAL_SINGLE_GREEDY_H
#define GCSOLVE_SOLVE_SPECIAL_SINGLE_GREEDY_H

#include "solve/special/single/instance.h"

/* Offers a plan that casts skill i at most `counts[i]` times; NULL leaves only the uses. It finds
 * one whenever the pool pays for all those casts together and they kill. */
void greedy_play(const struct single *single, struct work *work, struct incumbent *incumbent,
                 const wide *counts);

#endif

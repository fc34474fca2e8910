/* The search attack by attack, which chains that rise need. */
#ifndef GCSOLVE_SOLVE_RISING_BRANCH_AND_BOUND_H
#define GCSOLVE_SOLVE_RISING_BRANCH_AND_BOUND_H

#include "solve/common/nogoods.h"
#include "solve/rising/lagrangian_bound.h"

struct hunt;

/* In work->scratch, where it grows. */
struct hunt *hunt_open(const struct pack *pack, const struct cells *cells, struct work *work);

/* Whether `casts[i]` casts of each move i kill foes with `hp` units left, by the deadline. A plan
 * that would do so with only some of them may be missed if not all fit in the time. Open if
 * `steps` do not tell. */
enum reply hunt_find(struct hunt *hunt, const wide *hp, const wide *casts, wide deadline,
                     int64_t steps);

/* Adds the attacks found to a plan in work->keep. */
void hunt_add_attacks(const struct hunt *hunt, struct plan *plan);

/* Adds repeats of an attack to a plan in work->keep. */
void attack_add(const struct pack *pack, struct work *work, struct plan *plan,
                const struct attack *attack, wide times);

#endif

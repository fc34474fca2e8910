/* A skill's rent is what it deals in a step, above what a filler would deal in its place. It is
 * taken from an ideal fight, in which no skill delays another. It only guides: nothing proven rests
 * on it. Times are steps of the instance's grid. */
#ifndef GCSOLVE_SOLVE_SPECIAL_CHANCE_RENTS_H
#define GCSOLVE_SOLVE_SPECIAL_CHANCE_RENTS_H

#include "solve/model/instance.h"
#include "solve/special/chance/hits.h"

/* Damage counts in about a millionth of the largest hit. */
struct rents {
    double *means;    /* per skill of the instance, less the price of what it costs */
    double *of_skill; /* what it deals in a step, above the price of the time that its casts take */
    double time_price; /* what the skill that fills the rest of the time deals in a step */
    double fight_time;
};

struct rents rents_find(struct work *work, const struct instance *instance,
                        const struct hit_survey *survey);

/* A grain to which the skill's wait can be rounded down at little loss. It is near `grain`: finer
 * if the skill's rent is high, and one that the casts nearly fill. */
int64_t rents_grain(const struct rents *rents, const struct instance_fighter *player, int skill,
                    double grain);

#endif

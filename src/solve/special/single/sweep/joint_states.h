/* The waits that some skills can have together, in cells. Casts do not overlap, so these are a
 * small part of all the combinations. */
#ifndef GCSOLVE_SOLVE_SPECIAL_SINGLE_SWEEP_JOINT_STATES_H
#define GCSOLVE_SOLVE_SPECIAL_SINGLE_SWEEP_JOINT_STATES_H

#include "solve/special/single/labelling/time_grid.h"

enum { JOINT_SKILLS_MAX = 12 };

/* Some skills of a grid. With none, there is one state. */
struct joint_set {
    int count;
    int skills[JOINT_SKILLS_MAX];
    int states;
};

bool joint_set_has(const struct joint_set *set, int skill);

/* False, and no change, if the skill is there already, takes no time, never waits, or would make
 * more than `states_max` states. */
bool joint_set_add(struct joint_set *set, const struct time_grid *grid, int skill,
                   int64_t states_max, struct budget *budget);

/* The casts of one skill, from each state in which it is ready. */
struct joint_casts {
    int count;
    int *from, *to; /* `from` is in rising order */
};

/* In state 0 all skills are ready. */
struct joint_states {
    int *older;                                 /* per state: the state one cell later */
    struct joint_casts casts[JOINT_SKILLS_MAX]; /* per skill of the set */
};

/* Lists the set's states in work->scratch. False if a limit is reached. */
bool joint_states_build(struct joint_states *states, const struct time_grid *grid,
                        const struct joint_set *set, struct work *work);

/* The state after the cast; -1 if the skill is not ready. */
int joint_state_after(const struct joint_casts *casts, int state);

#endif

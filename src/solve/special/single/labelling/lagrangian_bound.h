/* An upper bound on the damage that can still be dealt by a grid's horizon, from any state. */
#ifndef GCSOLVE_SOLVE_SPECIAL_SINGLE_LABELLING_LAGRANGIAN_BOUND_H
#define GCSOLVE_SOLVE_SPECIAL_SINGLE_LABELLING_LAGRANGIAN_BOUND_H

#include "solve/special/single/labelling/time_grid.h"

/* A skill is either in the joint table or plays alone. */
struct completion_skill {
    int waits;       /* how many cells it can have left to wait, counting 0 */
    int stride;      /* of its wait in a joint state; 0 if it plays alone */
    int64_t *alone;  /* per cell: the most that its casts from there on gain */
    int64_t *likely; /* the same, if each cast may be held up */
};

/* A segment of the joint table's line: a cast, a wait, or cells sold to a skill that plays alone.
 */
struct segment {
    int cells;
    int skill;      /* a cast of this skill once it is ready; or -1 */
    int64_t profit; /* the cast's; or the best of the skills with no wait that fill it */
    struct price_row *price_row; /* where it can be sold; or NULL */
    int *next;                   /* per state: the state after it, or -1 */
};

struct completion_bound {
    const struct time_grid *grid;
    struct completion_skill skills[SPACE_SKILLS_MAX];
    int segment_count, state_count;
    struct segment segments[SPACE_SKILLS_MAX + 1];
    int64_t *joint; /* per cell and state */
};

/* Takes room in work->scratch, with a joint table of at most `entries`, or of one state. It serves
 * until the grid's horizon moves. False if a limit is reached. */
bool completion_open(struct completion_bound *completion, const struct time_grid *grid,
                     struct work *work, int64_t entries);

/* Fills the tables for the present prices. False if the work ran out. */
bool completion_fill(struct completion_bound *completion, struct budget *budget);

/* Adds to the price rows' demand the purchases and sales that make the bound at the start. */
void completion_subgradient(const struct completion_bound *completion);

/* The bound after a cast that ended at `tick`, in the grid's scale. */
int64_t completion_from(const struct completion_bound *completion, int64_t tick,
                        const int64_t *state);

/* Prepares completion_penalty. It must come after the last fill. */
void completion_estimate(struct completion_bound *completion, struct budget *budget);

/* A guess at how much of completion_from's bound will be lost. */
int64_t completion_penalty(const struct completion_bound *completion, int64_t tick,
                           const int64_t *state);

#endif

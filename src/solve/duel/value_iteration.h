/* One pass over a layout: the least mean cost from each cell, where a win costs nothing and no
 * cell costs more than VALUE_ONE. */
#ifndef GCSOLVE_SOLVE_DUEL_VALUE_ITERATION_H
#define GCSOLVE_SOLVE_DUEL_VALUE_ITERATION_H

#include "solve/duel/planes.h"

/* A cell's choice is a skill of the instance, or one of these. */
enum { CHOICE_PASSES = UINT8_MAX - 1, CHOICE_NONE = UINT8_MAX };
_Static_assert((int)FIGHT_SKILLS_MAX <= CHOICE_PASSES, "a skill fits in a choice");

/* The order is relied on: the first two make choices, and the last two only bound from below. */
enum pass_goal {
    PASS_BOTH,   /* the best choices, and both bounds; on exact axes and a whole graph */
    PASS_CHOOSE, /* the best choices, and what they cost at most */
    PASS_FOLLOW, /* what the choices that are given cost at most */
    PASS_BOUND,  /* what any play costs at least */
    PASS_REACH,  /* the same, but only 0 if a race can be won for sure, and more if not */
};

struct pass {
    enum pass_goal goal;
    uint64_t loss;
    /* In a race, a step of the grid costs step_cost / step_parts, and VALUE_ONE is no way out. In a
     * duel, time costs just enough to break ties, and no lower bound counts it. */
    bool is_race;
    wide step_cost, step_parts;
    uint64_t tolerance; /* the gap between the bounds to aim at */
    int64_t sweeps;     /* the most for one block */
    int64_t hurry_at;   /* once the row has spent this much work, a block gets only a few */
    uint8_t *choices;   /* per choice of the graph, row and column */
};

struct pass_result {
    bool is_done;          /* if not, the work or the memory ran out, and the rest is void */
    uint64_t upper, lower; /* at the start of the fight; either may be VALUE_DOOMED */
    bool needs_sweeps;     /* some block had not settled */
    bool needs_room;       /* a race has costs above VALUE_ONE, so `upper` is void */
};

struct pass_result pass_run(const struct cell_grid *layout, const struct pass *pass,
                            struct work *work);

#endif

/* The Lagrangian bound of labelling/lagrangian_bound.c, but only from the state in which all skills
 * are ready. A beam must find any state's entry at once, so that table is dense and keeps every
 * cell. This one need not, and so has room for more joint skills. */
#ifndef GCSOLVE_SOLVE_SPECIAL_SINGLE_SWEEP_LINE_H
#define GCSOLVE_SOLVE_SPECIAL_SINGLE_SWEEP_LINE_H

#include "solve/special/single/sweep/joint_states.h"

/* Cells that the line can fill in any state: by waiting, with a skill that never waits, or by
 * selling them. */
struct filler {
    int cells;
    int64_t profit;
    struct price_row *price_row; /* NULL if nobody buys them */
    int *next;                   /* per state */
};

/* The line of time that the joint skills share. */
struct line {
    const struct time_grid *grid;
    struct joint_set set;
    struct joint_states states;
    int filler_count;
    struct filler fillers[SPACE_SKILLS_MAX + 1]; /* the shortest first; that one is a cell long */
    int row_count;
    int32_t *rows;  /* per cell modulo row_count, and state: the most profit from there, in units */
    int64_t unit;   /* of the last sweep */
    int64_t *alone; /* room for the table of one skill that plays alone */
    bool traced;    /* whether a sweep walks the best path afterwards, for the subgradient */
};

/* About how many states a line can have if a sweep is to take `effort` units of work. */
int64_t line_states_within(const struct time_grid *grid, int64_t effort, bool traced);

/* Takes room in work->scratch. A line that is `traced` keeps the rows of all cells. False if a
 * limit is reached. */
bool line_open(struct line *line, const struct time_grid *grid, const struct joint_set *set,
               bool traced, struct work *work);

/* Fills `profits`, per cell: the most profit of a fight that starts there, at the present prices.
 * If the line is traced, adds to the price rows' demand the purchases and sales that make the
 * first. False if the work ran out. */
bool line_sweep(struct line *line, struct budget *budget, int64_t *profits);

#endif

/* One side's HP as a row of cells, from the least that is alive up to the whole. */
#ifndef GCSOLVE_SOLVE_DUEL_HP_AXIS_H
#define GCSOLVE_SOLVE_DUEL_HP_AXIS_H

#include "solve/duel/control_graph.h"

enum { AXIS_CELLS_MAX = 1 << 24 };

/* Cell i holds values[i], or else the HP above i units and up to i + 1. */
struct hp_axis {
    wide hp, unit;
    const wide *values; /* rising; NULL for equal steps */
    int count;
    bool is_coarse; /* a cell holds several values that the HP can take */
    double hits;    /* roughly, how many it takes from the top to the bottom */
    double most_hits;
};

/* The shortest exact axis: steps of the common divisor of all amounts, or a list of the values that
 * can be reached. If both are too long, it is coarse. */
struct hp_axis hp_axis_exact(const struct control_graph *graph, enum side side, struct work *work);

/* The same in at most `count` cells. */
struct hp_axis hp_axis_within(struct hp_axis exact, int count);

/* The last cell with at most that HP, or the one that holds it; -1 for none. */
int hp_axis_cell(const struct hp_axis *axis, wide hp);

/* Which coarse cells count as within a range. */
enum fit { FIT_TOUCHES, FIT_WHOLLY, FIT_MIDDLE };

struct cell_range {
    int from, to; /* `to` is past the last */
};
struct cell_range hp_axis_cells(const struct hp_axis *axis, struct hp_range range, enum fit fit);

#endif

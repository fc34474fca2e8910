/* An upper bound on the damage that can still be dealt by a grid's horizon, from any stance. */
#ifndef GCSOLVE_SOLVE_SINGLE_LABELLING_LAGRANGIAN_BOUND_H
#define GCSOLVE_SOLVE_SINGLE_LABELLING_LAGRANGIAN_BOUND_H

#include "solve/single/labelling/time_grid.h"

/* A move is either in the joint table or plays alone. */
struct outlook_move {
    int waits;       /* how many cells it can have left to wait, counting 0 */
    int stride;      /* of its wait in a joint state; 0 if it plays alone */
    int64_t *alone;  /* per cell: the most that its casts from there on gain */
    int64_t *likely; /* the same, if each cast may be held up */
};

/* A stretch of the joint table's line: a cast, a wait, or cells sold to a move that plays alone. */
struct stretch {
    int cells;
    int move;              /* a cast of this move once it is ready; or -1 */
    int64_t worth;         /* the cast's; or the best of the moves with no wait that fill it */
    struct market *market; /* where it can be sold; or NULL */
    int *next;             /* per state: the state after it, or -1 */
};

struct outlook {
    const struct grid *grid;
    struct outlook_move moves[KIT_MOVES_MAX];
    int stretch_count, state_count;
    struct stretch stretches[KIT_MOVES_MAX + 1];
    int64_t *joint; /* per cell and state */
};

/* Takes room in work->scratch, with a joint table of at most `entries`, or of one state. It serves
 * until the grid's horizon moves. False if a limit is reached. */
bool outlook_open(struct outlook *outlook, const struct grid *grid, struct work *work,
                  int64_t entries);

/* Fills the tables for the present prices. False if the work ran out. */
bool outlook_fill(struct outlook *outlook, struct budget *budget);

/* Adds to the markets' demand the purchases and sales that make the bound at the start. */
void outlook_trade(const struct outlook *outlook);

/* The bound after a cast that ended at `tick`, in the grid's scale. */
int64_t outlook_from(const struct outlook *outlook, int64_t tick, const int64_t *stance);

/* A guess at how much of that bound will be lost. It needs outlook_guess after the last fill. */
void outlook_guess(struct outlook *outlook, struct budget *budget);
int64_t outlook_doubt(const struct outlook *outlook, int64_t tick, const int64_t *stance);

#endif

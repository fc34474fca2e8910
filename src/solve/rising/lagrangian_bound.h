/* A bound on a pack's fight that knows that a dead foe cannot carry a chain. */
#ifndef GCSOLVE_SOLVE_RISING_LAGRANGIAN_BOUND_H
#define GCSOLVE_SOLVE_RISING_LAGRANGIAN_BOUND_H

#include "solve/common/hungarian.h"
#include "solve/group/instance.h"

/* The most hits x foes, and the most moves. */
enum { TOLLS_CELLS_MAX = 160, TOLLS_MOVES_MAX = 16, ADVICE_MAX = 128 };

/* A cast with its foes. */
struct attack {
    int move, length;
    unsigned char foes[FOES_MAX];
};

/* An attack that the best fractional plan makes `times` times. */
struct advice {
    struct attack attack;
    double times;
};

/* A cell is one hit of one move on one foe. The hits of all chains are numbered through. */
struct cells {
    int foes, moves;
    int first_hit[TOLLS_MOVES_MAX + 1]; /* per move */
    wide dealt[TOLLS_CELLS_MAX];        /* in the foe's unit */
};

static inline int cell_of(const struct cells *cells, int move, int position, int foe) {
    return (cells->first_hit[move] + position) * cells->foes + foe;
}

static inline int cell_count(const struct cells *cells) {
    return cell_of(cells, cells->moves, 0, 0);
}

/* What some tolls prove: killing the foes costs at least `due`, and a cast pays at most `pays`. */
struct quote {
    bool hopeless; /* no cast can hurt some foe; nothing else is set */
    wide due;
    wide pays[TOLLS_MOVES_MAX];
    wide relief[TOLLS_CELLS_MAX]; /* by how much each hit would lower `due` */
    int advice_count;
    struct advice advice[ADVICE_MAX]; /* most often first */
};

struct tolls;

/* False if the pack is too large. */
bool cells_fill(struct cells *cells, const struct pack *pack);

struct tolls *tolls_open(const struct cells *cells, struct work *work);

/* Looks for tolls that show `casts[i]` casts of each move i to be too few for foes with `hp` units
 * left. With `to_the_end`, it goes on to the best ones even then. The quote is always true. */
void tolls_quote(struct tolls *tolls, const wide *hp, const wide *casts, bool to_the_end,
                 struct quote *quote);

/* What the casts can pay beyond what is due. Below 0, they cannot kill everyone. */
wide quote_slack(const struct quote *quote, const wide *casts, int moves);

#endif

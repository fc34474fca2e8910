/* The planes of values, and what an arc reads from them for one row of cells. */
#ifndef GCSOLVE_SOLVE_DUEL_PLANES_H
#define GCSOLVE_SOLVE_DUEL_PLANES_H

#include "solve/duel/cell_grid.h"

/* In a race, the value of a cell from which the fight may never end. */
#define VALUE_DOOMED (2 * VALUE_ONE)

struct planes {
    const struct cell_grid *layout;
    uint64_t loss; /* the value of the player's death; that of the enemy's is 0 */
    uint64_t *cells;
    uint64_t *zeros, *picked, *run, *padded; /* rows to work in */
    int64_t work;
};

/* A row that is being added up. It is `base`, which is either `cells` or a row to leave alone. */
struct row_sum {
    uint64_t *cells;
    const uint64_t *base;
};

/* False without the memory. */
bool planes_open(struct planes *planes, const struct cell_grid *layout, struct arena *arena);

/* After its cells comes its error: the most by which they, or those of a lower row, are too high.
 */
static inline uint64_t *planes_row(const struct planes *planes, int node, int row) {
    const struct cell_grid *layout = planes->layout;
    return planes->cells +
           ((size_t)layout->graph->nodes[node].plane * (size_t)layout->rows + (size_t)row) *
               ((size_t)layout->width + 1);
}

/* Adds the arc's share of each cell's mean, rounded down. */
void planes_add_arc(struct planes *planes, const struct control_arc *arc, int row,
                    struct row_sum *sum);

/* Widens each cell's `least` and `most` to all the values that the arc can lead to. */
void planes_widen(struct planes *planes, const struct control_arc *arc, int row, uint64_t *least,
                  uint64_t *most);

/* The greatest error among the rows that the arc can lead to. */
uint64_t planes_arc_error(const struct planes *planes, const struct control_arc *arc, int row);

#endif

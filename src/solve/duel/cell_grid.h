/* A control graph laid over two axes of HP. Each node has a plane of cells: a row for each HP of
 * the enemy, and a column for each of the player. The code calls it a layout, since "the grid"
 * is that of time. */
#ifndef GCSOLVE_SOLVE_DUEL_CELL_GRID_H
#define GCSOLVE_SOLVE_DUEL_CELL_GRID_H

#include "solve/duel/hp_axis.h"

/* The value of a fight that is not won. A run of TERM_RUN_MAX values of twice that fits 64 bits. */
#define VALUE_ONE (UINT64_C(1) << 54)
enum { TERM_RUN_MAX = 256 };

/* How many sweeps a block is planned to take. */
enum { USUAL_SWEEPS = 11 };

/* On a coarse axis, a change may end in either of two cells. */
enum landing {
    LANDS_BLENDED, /* in each, in proportion: near the truth, but no proof */
    LANDS_WORST,   /* in the one that is worse for the player */
    LANDS_BEST,
};

/* Changes of `shift`, `shift` + 1... cells, each with the same chance. */
struct term {
    int shift, count;
    uint64_t chance;
    const int *map; /* in place of a shift, on a listed axis: per cell, where it leads; or -1 */
};

/* A draw on its axis, from the least change to the greatest. */
struct cell_spread {
    struct term *terms;
    int count;
    bool erodes; /* each change may go one cell further */
};

struct laid_option {
    struct cell_range cells[SIDE_COUNT];
    uint64_t slop; /* what rounding down may take from its sum; at least 1 */
    bool has_inner, has_exit;
};

/* Cells are settled in blocks: the nodes of a block in one row, or in all if the enemy heals among
 * them. An inner arc stays in its block, and an exit leads to cells that are settled. */
struct cell_grid {
    const struct control_graph *graph;
    struct hp_axis axes[SIDE_COUNT];
    enum landing landing;
    int width, rows;
    struct cell_spread *spreads; /* per draw */
    struct laid_option *options;
    bool *is_inner;   /* per arc */
    bool *spans_rows; /* per component of the graph */
    struct components blocks;
    size_t block_rows; /* the most that one block has: one for each of its nodes and options */
    double work;       /* of one pass, roughly */
};

/* False without the memory. */
bool cell_grid_make(struct cell_grid *layout, const struct control_graph *graph,
                    const struct hp_axis axes[SIDE_COUNT], enum landing landing, struct work *work);

static inline bool cell_grid_is_coarse(const struct cell_grid *layout) {
    return layout->axes[SIDE_PLAYER].is_coarse || layout->axes[SIDE_ENEMY].is_coarse;
}

static inline size_t cell_grid_cells(const struct cell_grid *layout) {
    return (size_t)layout->width * (size_t)layout->rows;
}

/* What a pass and its choices take. */
double cell_grid_bytes(const struct cell_grid *layout);

#endif

/* A fight up to a horizon, cut into cells, with a price on everything that its casts compete for.
 * Profits and prices are in 1 / scale of a damage unit. */
#ifndef GCSOLVE_SOLVE_SPECIAL_SINGLE_LABELLING_TIME_GRID_H
#define GCSOLVE_SOLVE_SPECIAL_SINGLE_LABELLING_TIME_GRID_H

#include "solve/special/single/state_space.h"

/* The most cells. Up to this horizon, a cell is one tick. */
enum { GRID_CELLS_MAX = 8192 };

/* The most that all casts, all cells or the pool may be worth. A few such sums fit 64 bits. */
#define GRID_PROFIT_MAX (INT64_C(1) << 58)

/* Time for the casts of one length. Its arrays are per cell in which such a cast starts. */
struct price_row {
    int cells;
    int64_t *prices;
    float *subgradient; /* the demand: what has lately been bought there, less what was sold */
};

struct grid_skill {
    int cast, cooldown; /* whole cells */
    struct price_row *price_row;
    int64_t profit;      /* its damage, less its limit price and the price of its ticks */
    int64_t limit_price; /* what a cast is charged for its mana and its use */
    int64_t *refund;     /* if it is tallied, per count of casts so far: what later limit prices
                            overcharge */
    int most;            /* the last index of `refund` */
    double urgency;      /* as count_lp_urgency gives it */
};

struct time_grid {
    const struct state_space *space;
    int64_t horizon, cell_ticks;
    int cells; /* the last cell is the horizon's, and has this index */
    int64_t scale, tick_price, mana_price;
    double limit_prices_planned; /* in all, if the fight goes like its LP */
    struct grid_skill skills[SPACE_SKILLS_MAX];
    int price_row_count;
    struct price_row price_rows[SPACE_SKILLS_MAX];
};

/* Starts with the LP's prices, in work->scratch. False if the fight is too long for a grid, or
 * its numbers too large. */
bool grid_open(struct time_grid *grid, const struct state_space *space, struct work *work,
               wide horizon);

/* Moves the horizon to one no later than the first. */
void grid_aim(struct time_grid *grid, int64_t horizon);

/* A subgradient step: raises the prices where there is demand, lowers them where there is too
 * little, and then lets the demand fade. `profit` is the present bound on the whole fight. The step
 * shrinks to nothing as `progress`, the share of the tuning that is done, goes from 0 to 1. */
void grid_adjust(struct time_grid *grid, struct work *work, int64_t profit, double progress);

/* Fills `alone`, per cell and one more: the most that the skill's casts from there on gain, if they
 * buy their time at the present prices. */
void grid_play_alone(const struct time_grid *grid, const struct grid_skill *skill, int64_t *alone);

/* Adds to the demand the purchases that make the first entry of that table. */
void grid_add_purchases(const struct time_grid *grid, const struct grid_skill *skill,
                        const int64_t *alone);

/* What the time, the mana and the uses that are left are worth. Profits leave that out, so a bound
 * must add it. */
int64_t grid_credit(const struct time_grid *grid, int64_t tick, const int64_t *state);

static inline int64_t grid_cell(const struct time_grid *grid, int64_t tick) {
    return grid->cell_ticks > 1 ? tick / grid->cell_ticks : tick;
}

#endif

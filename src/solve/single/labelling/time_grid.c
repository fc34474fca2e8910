/* A cell is one tick where that is affordable. A longer cell rounds every time down, which forbids
 * no plan; a cast then also pays the flow's price for its true ticks, so that the rounding gains it
 * little. Mana and uses are paid for by a toll on each cast, at the flow's prices too.
 *
 * Prices move by floating-point steps, but they are integers, and no bound needs them to be good.
 */
#include "solve/single/labelling/time_grid.h"

#include "solve/single/lp_bound.h"

enum { COARSE_CELLS = 2048, CELLS_PER_CAST = 12, PRICE_WORK = 6 };

/* What all casts together are made to be worth, unless their damage is more. */
#define WORTH_WANTED (INT64_C(1) << 44)

/* How much of the demand is remembered, and what a market's own demand counts for beside that of
 * all markets: in one cell, and on average over the fight. */
#define DEMAND_KEPT 0.7F
#define LOCAL_WEIGHT 0.4
#define OVERALL_WEIGHT 20.0

static int64_t whole_within(double value, int64_t limit) {
    if (value < 0)
        return 0;
    return value < (double)limit ? (int64_t)value : limit;
}

/* Cells cost work, but one that is not far shorter than a cast blurs the clashes. */
static wide cell_ticks_for(const struct kit *kit, wide horizon) {
    if (horizon <= GRID_CELLS_MAX)
        return 1;
    wide casting = 0;
    for (int i = 0; i < kit->count; i++)
        casting += kit->moves[i].cast;
    wide sharp = wide_max(casting / kit->count / CELLS_PER_CAST, horizon / GRID_CELLS_MAX + 1);
    wide ticks = wide_min(sharp, horizon / COARSE_CELLS);
    for (int i = 0; i < kit->count; i++)
        ticks = wide_min(ticks, kit->moves[i].cooldown);
    return wide_max(1, ticks);
}

static bool cut_cells(struct grid *grid, wide horizon) {
    const struct kit *kit = grid->kit;
    wide cell_ticks = cell_ticks_for(kit, horizon);
    if (horizon / cell_ticks > GRID_CELLS_MAX)
        return false;
    grid->horizon = (int64_t)horizon;
    grid->cell_ticks = (int64_t)cell_ticks;
    grid->cells = (int)(horizon / cell_ticks);
    wide damage = 1;
    for (int i = 0; i < kit->count; i++) {
        struct grid_move *move = &grid->moves[i];
        *move = (struct grid_move){
            .cast = (int)wide_min(grid_cell(grid, kit->moves[i].cast), grid->cells + 1),
            .cooldown = (int)wide_min(grid_cell(grid, kit->moves[i].cooldown), grid->cells + 1)};
        move->most = grid->cells / move->cooldown + 1;
        damage += (wide)kit->moves[i].damage * move->most;
    }
    grid->scale = (int64_t)wide_div_up(WORTH_WANTED, damage);
    return damage <= GRID_WORTH_MAX;
}

static void set_refunds(struct grid *grid, struct arena *arena, int index) {
    struct grid_move *move = &grid->moves[index];
    struct price price = grid->kit->duel->moves[index].price;
    move->most = (int)wide_min(move->most, grid->kit->moves[index].uses);
    move->refund = ARENA_ZERO(arena, int64_t, move->most + 1);
    for (int done = move->most - 1; done >= 0; done--) {
        wide due = wide_mul(grid->mana_price, price_next(price, done));
        move->refund[done] = move->refund[done + 1] + (int64_t)wide_max(0, move->toll - due);
    }
}

static void set_worth(struct grid *grid, const struct rates *rates, int index) {
    const struct kit_move *own = &grid->kit->moves[index];
    struct grid_move *move = &grid->moves[index];
    double toll = rates_toll(grid->kit->duel, rates, index);
    int64_t damage = own->damage * grid->scale;
    move->toll = own->tally ? whole_within(toll * (double)grid->scale, damage)
                            : (int64_t)wide_min(damage, (wide)grid->mana_price * own->price);
    move->worth = (int64_t)wide_max(-1, damage - move->toll - (wide)grid->tick_price * own->cast);
    grid->tolls_planned += (double)move->toll * rates->casts[index];
    move->urgency = rates_urgency(grid->kit->duel, rates, index);
}

static struct market *market_for(struct grid *grid, struct arena *arena, int cells,
                                 int64_t cell_price) {
    for (int i = 0; i < grid->market_count; i++)
        if (grid->markets[i].cells == cells)
            return &grid->markets[i];
    struct market *market = &grid->markets[grid->market_count++];
    *market = (struct market){cells, ARENA_NEW(arena, int64_t, grid->cells + 1),
                              ARENA_ZERO(arena, float, grid->cells + 1)};
    for (int cell = 0; cell <= grid->cells; cell++)
        market->prices[cell] = cell_price * cells;
    return market;
}

bool grid_open(struct grid *grid, const struct kit *kit, struct work *work, wide horizon) {
    grid->kit = kit;
    if (!cut_cells(grid, horizon))
        return false;
    struct rates rates = rates_within(kit->duel, work, horizon);
    double scale = (double)grid->scale;
    int64_t tick_price =
        whole_within(rates.tick_worth * scale, GRID_WORTH_MAX / (grid->horizon + 1));
    grid->tick_price = grid->cell_ticks > 1 ? tick_price : 0;
    grid->mana_price = whole_within(rates.mana_worth * scale, GRID_WORTH_MAX / (kit->pool + 1));
    grid->tolls_planned = 0;
    grid->market_count = 0;
    for (int i = 0; i < kit->count; i++) {
        struct grid_move *move = &grid->moves[i];
        set_worth(grid, &rates, i);
        if (kit->moves[i].tally)
            set_refunds(grid, work->scratch, i);
        move->market = market_for(grid, work->scratch, move->cast, tick_price - grid->tick_price);
    }
    budget_spend(&work->budget, (int64_t)grid->cells * grid->market_count);
    return true;
}

/* Prices follow the start and the end of the fight, so cells come and go in the middle. */
void grid_aim(struct grid *grid, int64_t horizon) {
    int cells = (int)grid_cell(grid, horizon);
    int kept = (cells < grid->cells ? cells : grid->cells) / 2;
    for (int i = 0; i < grid->market_count; i++) {
        struct market *market = &grid->markets[i];
        memmove(market->prices + cells - kept, market->prices + grid->cells - kept,
                (size_t)(kept + 1) * sizeof *market->prices);
        memset(market->demand, 0, (size_t)(cells + 1) * sizeof *market->demand);
    }
    grid->horizon = horizon;
    grid->cells = cells;
}

/* Per cell: the demand of all markets for the cells before it. */
static const double *sum_demand(const struct grid *grid, struct arena *arena) {
    double *sums = ARENA_ZERO(arena, double, grid->cells + 2);
    for (int i = 0; i < grid->market_count; i++) {
        const struct market *market = &grid->markets[i];
        for (int cell = 0; cell + market->cells <= grid->cells; cell++) {
            sums[cell + 1] += market->demand[cell];
            sums[cell + 1 + market->cells] -= market->demand[cell];
        }
    }
    double level = 0;
    for (int cell = 1; cell <= grid->cells; cell++) {
        level += sums[cell];
        sums[cell] = sums[cell - 1] + level;
    }
    return sums;
}

void grid_adjust(struct grid *grid, struct work *work, double step) {
    struct arena_mark mark = arena_mark(work->scratch);
    const double *sums = sum_demand(grid, work->scratch);
    for (int i = 0; i < grid->market_count; i++) {
        struct market *market = &grid->markets[i];
        int length = market->cells;
        int64_t limit = GRID_WORTH_MAX / (grid->cells + 1) * length;
        double overall = 0;
        for (int cell = 0; cell + length <= grid->cells; cell++)
            overall += market->demand[cell];
        overall *= OVERALL_WEIGHT * length / (grid->cells + 1);
        for (int cell = 0; cell + length <= grid->cells; cell++) {
            double own = length * (LOCAL_WEIGHT * market->demand[cell] + overall);
            double change = step * (sums[cell + length] - sums[cell] + own);
            market->prices[cell] = whole_within((double)market->prices[cell] + change, limit);
            float kept = DEMAND_KEPT * market->demand[cell];
            market->demand[cell] = kept * kept < 1e-6F ? 0 : kept; /* tiny floats are slow */
        }
    }
    arena_release(work->scratch, mark);
    budget_spend(&work->budget, (int64_t)PRICE_WORK * (grid->cells + 8) * grid->market_count);
}

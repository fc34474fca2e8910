/* A cell is one tick where that is affordable. A longer cell rounds every time down, which forbids
 * no plan; a cast then also pays the LP's price for its true ticks, so that the rounding gains it
 * little. Mana and uses are paid for by a limit price on each cast, at the LP's prices too.
 *
 * Prices move by floating-point steps, but they are integers, and no bound needs them to be good.
 */
#include "solve/special/single/labelling/time_grid.h"

#include "solve/special/single/lp_bound.h"

enum {
    COARSE_CELLS = 2048, /* the fewest, once a cell is longer than a tick */
    CELLS_PER_CAST = 12, /* so that rounding takes little of a cast */
    PRICE_WORK = 6,
};

/* Demand whose square is less than this is forgotten, since tiny floats are slow. */
#define FADED 1e-6F

/* What all casts together are made to be worth, unless their damage is more. */
#define PROFIT_WANTED (INT64_C(1) << 44)

/* The first step of a tuning, for one cast in one cell, as a share of a cell's profit. */
#define FIRST_STEP 0.005

/* How much of the demand is remembered, and what a price row's own demand counts for beside that of
 * all price rows: in one cell, and on average over the fight. */
#define MOMENTUM 0.7F
#define LOCAL_WEIGHT 0.4
#define OVERALL_WEIGHT 20.0

static int64_t whole_within(double value, int64_t limit) {
    if (value < 0)
        return 0;
    return value < (double)limit ? (int64_t)value : limit;
}

/* Cells cost work, but one that is not far shorter than a cast blurs the clashes. */
static wide cell_ticks_for(const struct state_space *space, wide horizon) {
    if (horizon <= GRID_CELLS_MAX)
        return 1;
    wide casting = 0;
    for (int i = 0; i < space->count; i++)
        casting += space->skills[i].cast;
    wide sharp = wide_max(casting / space->count / CELLS_PER_CAST, horizon / GRID_CELLS_MAX + 1);
    wide ticks = wide_min(sharp, horizon / COARSE_CELLS);
    for (int i = 0; i < space->count; i++)
        ticks = wide_min(ticks, space->skills[i].cooldown);
    return wide_max(1, ticks);
}

static bool cut_cells(struct time_grid *grid, wide horizon) {
    const struct state_space *space = grid->space;
    wide cell_ticks = cell_ticks_for(space, horizon);
    if (horizon / cell_ticks > GRID_CELLS_MAX)
        return false;
    grid->horizon = (int64_t)horizon;
    grid->cell_ticks = (int64_t)cell_ticks;
    grid->cells = (int)(horizon / cell_ticks);
    wide damage = 1;
    for (int i = 0; i < space->count; i++) {
        struct grid_skill *skill = &grid->skills[i];
        *skill = (struct grid_skill){
            .cast = (int)wide_min(grid_cell(grid, space->skills[i].cast), grid->cells + 1),
            .cooldown = (int)wide_min(grid_cell(grid, space->skills[i].cooldown), grid->cells + 1)};
        assert(skill->cooldown > 0); /* no cell is longer than a cooldown */
        skill->most = grid->cells / skill->cooldown + 1;
        damage += (wide)space->skills[i].damage * skill->most;
    }
    grid->scale = (int64_t)wide_div_up(PROFIT_WANTED, damage);
    return damage <= GRID_PROFIT_MAX;
}

/* Every cast is charged the limit price, though a tallied one owes only the price of its mana. The
 * difference is given back for the casts that are left. */
static void set_refunds(struct time_grid *grid, struct arena *arena, int index) {
    struct grid_skill *skill = &grid->skills[index];
    struct cost cost = grid->space->single->skills[index].cost;
    skill->most = (int)wide_min(skill->most, grid->space->skills[index].uses);
    skill->refund = ARENA_ZERO(arena, int64_t, skill->most + 1);
    for (int done = skill->most - 1; done >= 0; done--) {
        wide due = wide_mul(grid->mana_price, cost_next(cost, done));
        skill->refund[done] =
            skill->refund[done + 1] + (int64_t)wide_max(0, skill->limit_price - due);
    }
}

static void set_profit(struct time_grid *grid, const struct count_lp *lp, int index) {
    const struct space_skill *own = &grid->space->skills[index];
    struct grid_skill *skill = &grid->skills[index];
    double limit_price = count_lp_limit_price(grid->space->single, lp, index);
    int64_t damage = own->damage * grid->scale;
    skill->limit_price = own->tally ? whole_within(limit_price * (double)grid->scale, damage)
                                    : (int64_t)wide_min(damage, (wide)grid->mana_price * own->cost);
    skill->profit =
        (int64_t)wide_max(-1, damage - skill->limit_price - (wide)grid->tick_price * own->cast);
    grid->limit_prices_planned += (double)skill->limit_price * lp->casts[index];
    skill->urgency = count_lp_urgency(grid->space->single, lp, index);
}

static struct price_row *price_row_for(struct time_grid *grid, struct arena *arena, int cells,
                                       int64_t cell_price) {
    for (int i = 0; i < grid->price_row_count; i++)
        if (grid->price_rows[i].cells == cells)
            return &grid->price_rows[i];
    struct price_row *price_row = &grid->price_rows[grid->price_row_count++];
    *price_row = (struct price_row){cells, ARENA_NEW(arena, int64_t, grid->cells + 1),
                                    ARENA_ZERO(arena, float, grid->cells + 1)};
    for (int cell = 0; cell <= grid->cells; cell++)
        price_row->prices[cell] = cell_price * cells;
    return price_row;
}

bool grid_open(struct time_grid *grid, const struct state_space *space, struct work *work,
               wide horizon) {
    grid->space = space;
    if (!cut_cells(grid, horizon))
        return false;
    struct count_lp lp = count_lp_solve(space->single, work, horizon);
    double scale = (double)grid->scale;
    int64_t tick_price = whole_within(lp.tick_price * scale, GRID_PROFIT_MAX / (grid->horizon + 1));
    grid->tick_price = grid->cell_ticks > 1 ? tick_price : 0;
    grid->mana_price = whole_within(lp.mana_price * scale, GRID_PROFIT_MAX / (space->pool + 1));
    grid->limit_prices_planned = 0;
    grid->price_row_count = 0;
    for (int i = 0; i < space->count; i++) {
        struct grid_skill *skill = &grid->skills[i];
        set_profit(grid, &lp, i);
        if (space->skills[i].tally)
            set_refunds(grid, work->scratch, i);
        skill->price_row =
            price_row_for(grid, work->scratch, skill->cast, tick_price - grid->tick_price);
    }
    budget_spend(&work->budget, (int64_t)grid->cells * grid->price_row_count);
    return true;
}

/* Prices follow the start and the end of the fight, so cells come and go in the middle. */
void grid_aim(struct time_grid *grid, int64_t horizon) {
    assert(horizon >= 0);
    int cells = (int)grid_cell(grid, horizon);
    int kept = (cells < grid->cells ? cells : grid->cells) / 2;
    for (int i = 0; i < grid->price_row_count; i++) {
        struct price_row *price_row = &grid->price_rows[i];
        memmove(price_row->prices + cells - kept, price_row->prices + grid->cells - kept,
                (size_t)(kept + 1) * sizeof *price_row->prices);
        memset(price_row->subgradient, 0, (size_t)(cells + 1) * sizeof *price_row->subgradient);
    }
    grid->horizon = horizon;
    grid->cells = cells;
}

void grid_play_alone(const struct time_grid *grid, const struct grid_skill *skill, int64_t *alone) {
    const int64_t *prices = skill->price_row->prices;
    int never = grid->cells + 1;
    for (int cell = never; cell >= 0 && cell + skill->cast >= never; cell--)
        alone[cell] = 0;
    int64_t best = 0;
    for (int cell = grid->cells - skill->cast; cell >= 0; cell--) {
        int ready = cell + skill->cooldown < never ? cell + skill->cooldown : never;
        int64_t gain = skill->profit - prices[cell] + alone[ready];
        alone[cell] = best = gain > best ? gain : best;
    }
}

void grid_add_purchases(const struct time_grid *grid, const struct grid_skill *skill,
                        const int64_t *alone) {
    for (int cell = 0; cell <= grid->cells; cell++) {
        if (alone[cell] > alone[cell + 1]) {
            skill->price_row->subgradient[cell]++;
            cell += skill->cooldown - 1;
        }
    }
}

int64_t grid_credit(const struct time_grid *grid, int64_t tick, const int64_t *state) {
    const struct state_space *space = grid->space;
    int64_t total = grid->tick_price * (grid->horizon - tick);
    if (space->width == space->count)
        return total;
    for (int i = 0; i < space->count; i++) {
        const struct grid_skill *skill = &grid->skills[i];
        if (!skill->refund)
            continue;
        int64_t ready = grid_cell(grid, tick + state[i]);
        if (ready <= grid->cells) {
            int64_t done = state[space->skills[i].tally];
            int64_t last = done + (grid->cells - (int)ready) / skill->cooldown + 1;
            total += skill->refund[done] - skill->refund[last < skill->most ? last : skill->most];
        }
    }
    if (space->spent)
        total += grid->mana_price * (space->pool - state[space->spent]);
    return total;
}

/* Per cell: the demand of all price rows for the cells before it. */
static const double *sum_subgradient(const struct time_grid *grid, struct arena *arena) {
    double *sums = ARENA_ZERO(arena, double, grid->cells + 2);
    for (int i = 0; i < grid->price_row_count; i++) {
        const struct price_row *price_row = &grid->price_rows[i];
        for (int cell = 0; cell + price_row->cells <= grid->cells; cell++) {
            sums[cell + 1] += price_row->subgradient[cell];
            sums[cell + 1 + price_row->cells] -= price_row->subgradient[cell];
        }
    }
    double level = 0;
    for (int cell = 1; cell <= grid->cells; cell++) {
        level += sums[cell];
        sums[cell] = sums[cell - 1] + level;
    }
    return sums;
}

void grid_adjust(struct time_grid *grid, struct work *work, int64_t profit, double progress) {
    double left = 1 - progress;
    double step = (double)profit / (grid->cells + 1) * FIRST_STEP * left * left * left;
    struct arena_mark mark = arena_mark(work->scratch);
    const double *sums = sum_subgradient(grid, work->scratch);
    for (int i = 0; i < grid->price_row_count; i++) {
        struct price_row *price_row = &grid->price_rows[i];
        int length = price_row->cells;
        int64_t limit = GRID_PROFIT_MAX / (grid->cells + 1) * length;
        double overall = 0;
        for (int cell = 0; cell + length <= grid->cells; cell++)
            overall += price_row->subgradient[cell];
        overall *= OVERALL_WEIGHT * length / (grid->cells + 1);
        for (int cell = 0; cell + length <= grid->cells; cell++) {
            double own = length * (LOCAL_WEIGHT * price_row->subgradient[cell] + overall);
            double change = step * (sums[cell + length] - sums[cell] + own);
            price_row->prices[cell] = whole_within((double)price_row->prices[cell] + change, limit);
            float kept = MOMENTUM * price_row->subgradient[cell];
            price_row->subgradient[cell] = kept * kept < FADED ? 0 : kept;
        }
    }
    arena_release(work->scratch, mark);
    budget_spend(&work->budget, (int64_t)PRICE_WORK * (grid->cells + 8) * grid->price_row_count);
}

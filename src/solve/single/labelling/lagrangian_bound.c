/* The most urgent moves share one line of time and a joint table over their waits, which is exact.
 * Any other move plays alone, held only by its cooldown, and buys the time for each cast from that
 * line. In a real plan the sales and the purchases cancel, so the sum of the tables is a bound,
 * whatever the prices. What is left of the pool and the uses is credited for the tolls to come.
 *
 * Cost: cells x (moves + states x distinct cast lengths). */
#include "solve/single/labelling/lagrangian_bound.h"

enum { CELL_WORK = 3, NEXT_WORK = 20, PAGE_WORK = 3 };

/* How often a move that plays alone is taken to be held up by one cast. */
#define DELAY_CHANCE 0.3

static int64_t least(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int64_t most(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static void choose_joint_moves(struct outlook *outlook, int64_t states_max) {
    const struct grid_move *moves = outlook->grid->moves;
    int count = outlook->grid->kit->count;
    for (int i = 0; i < count; i++) {
        int waits = moves[i].cooldown - moves[i].cast + 1;
        outlook->moves[i] = (struct outlook_move){.waits = waits, .stride = waits == 1};
    }
    for (outlook->state_count = 1;;) {
        int pick = -1;
        for (int i = 0; i < count; i++)
            if (outlook->moves[i].stride == 0 &&
                (int64_t)outlook->state_count * outlook->moves[i].waits <= states_max &&
                (pick < 0 || moves[i].urgency > moves[pick].urgency))
                pick = i;
        if (pick < 0)
            return;
        outlook->moves[pick].stride = outlook->state_count;
        outlook->state_count *= outlook->moves[pick].waits;
    }
}

/* The stretch of this length that needs no move to be ready. */
static struct stretch *plain_stretch(struct outlook *outlook, int cells) {
    for (int i = 0; i < outlook->stretch_count; i++)
        if (outlook->stretches[i].move < 0 && outlook->stretches[i].cells == cells)
            return &outlook->stretches[i];
    outlook->stretches[outlook->stretch_count] = (struct stretch){.cells = cells, .move = -1};
    return &outlook->stretches[outlook->stretch_count++];
}

static void add_stretch(struct outlook *outlook, int index) {
    const struct grid_move *move = &outlook->grid->moves[index];
    if (outlook->moves[index].waits == 1) {
        struct stretch *stretch = plain_stretch(outlook, move->cast);
        stretch->worth = most(stretch->worth, move->worth);
    } else if (outlook->moves[index].stride > 0) {
        outlook->stretches[outlook->stretch_count++] =
            (struct stretch){.cells = move->cast, .move = index, .worth = move->worth};
    } else if (move->cast > 0) {
        plain_stretch(outlook, move->cast)->market = move->market;
    }
}

static int state_after(const struct outlook *outlook, const struct stretch *stretch, int state) {
    int next = 0;
    for (int i = 0; i < outlook->grid->kit->count; i++) {
        const struct outlook_move *move = &outlook->moves[i];
        if (move->stride == 0 || move->waits == 1)
            continue;
        int wait = state / move->stride % move->waits;
        if (i == stretch->move && wait > 0)
            return -1;
        wait = i == stretch->move ? move->waits - 1 : (int)most(0, wait - stretch->cells);
        next += wait * move->stride;
    }
    return next;
}

bool outlook_open(struct outlook *outlook, const struct grid *grid, struct work *work,
                  int64_t entries) {
    outlook->grid = grid;
    choose_joint_moves(outlook, entries / (grid->cells + 8));
    outlook->stretch_count = 0;
    plain_stretch(outlook, 1);
    for (int i = 0; i < grid->kit->count; i++) {
        add_stretch(outlook, i);
        if (outlook->moves[i].stride == 0) {
            outlook->moves[i].alone = ARENA_ZERO(work->scratch, int64_t, grid->cells + 2);
            outlook->moves[i].likely = ARENA_ZERO(work->scratch, int64_t, grid->cells + 2);
        }
    }
    int states = outlook->state_count;
    int *next = ARENA_TRY(work->scratch, int, (states * outlook->stretch_count));
    outlook->joint = ARENA_TRY(work->scratch, int64_t, (states * (grid->cells + 1)));
    int64_t per_state = NEXT_WORK * outlook->stretch_count + PAGE_WORK * grid->cells;
    if (!next || !outlook->joint || !budget_spend(&work->budget, states * per_state))
        return false;
    for (int i = 0; i < outlook->stretch_count; i++) {
        outlook->stretches[i].next = next;
        for (int state = 0; state < states; state++)
            *next++ = state_after(outlook, &outlook->stretches[i], state);
    }
    return true;
}

static int64_t *joint_row(const struct outlook *outlook, int64_t cell) {
    return outlook->joint + cell * outlook->state_count;
}

static int64_t stretch_gain(const struct stretch *stretch, int cell) {
    return stretch->market ? most(stretch->worth, stretch->market->prices[cell]) : stretch->worth;
}

static void fill_alone(const struct grid *grid, const struct grid_move *move, int64_t *alone) {
    const int64_t *prices = move->market->prices;
    int64_t best = 0;
    for (int cell = grid->cells - move->cast; cell >= 0; cell--) {
        int64_t later = alone[least(cell + move->cooldown, grid->cells + 1)];
        alone[cell] = best = most(best, move->worth - prices[cell] + later);
    }
}

/* A cast of no length leads to a later state of the same cell. The order of such casts does not
 * matter, so one pass for each is enough. */
static void fill_instant_casts(const struct outlook *outlook, int64_t *row) {
    for (int i = 0; i < outlook->stretch_count; i++) {
        const struct stretch *stretch = &outlook->stretches[i];
        for (int state = 0; stretch->cells == 0 && state < outlook->state_count; state++)
            if (stretch->next[state] >= 0)
                row[state] = most(row[state], stretch->worth + row[stretch->next[state]]);
    }
}

static void fill_joint(const struct outlook *outlook, int cell) {
    int64_t *restrict row = joint_row(outlook, cell);
    int states = outlook->state_count;
    memset(row, 0, (size_t)states * sizeof *row);
    for (int i = 0; i < outlook->stretch_count; i++) {
        const struct stretch *stretch = &outlook->stretches[i];
        if (stretch->cells == 0 || cell + stretch->cells > outlook->grid->cells)
            continue;
        const int64_t *later = joint_row(outlook, cell + stretch->cells);
        const int *next = stretch->next;
        int64_t gain = stretch_gain(stretch, cell);
        /* A move is ready only in the first of each `waits` runs of `stride` states. */
        const struct outlook_move *move = stretch->move < 0 ? NULL : &outlook->moves[stretch->move];
        int run = move ? move->stride : states;
        for (int first = 0; first < states; first += move ? run * move->waits : run)
            for (int state = first; state < first + run; state++)
                row[state] = most(row[state], gain + later[next[state]]);
    }
    fill_instant_casts(outlook, row);
}

bool outlook_fill(struct outlook *outlook, struct budget *budget) {
    const struct grid *grid = outlook->grid;
    for (int i = 0; i < grid->kit->count; i++)
        if (outlook->moves[i].alone)
            fill_alone(grid, &grid->moves[i], outlook->moves[i].alone);
    int64_t work = (int64_t)CELL_WORK * (grid->kit->count + outlook->stretch_count);
    for (int i = 0; i < outlook->stretch_count; i++)
        work += outlook->stretches[i].move < 0 ? outlook->state_count : outlook->state_count / 4;
    for (int cell = grid->cells; cell >= 0; cell--) {
        fill_joint(outlook, cell);
        if (!budget_spend(budget, work))
            return false;
    }
    return true;
}

/* The stretch that makes the joint table's entry; NULL at the end of the line. */
static const struct stretch *best_stretch(const struct outlook *outlook, int cell, int state) {
    for (int i = outlook->stretch_count - 1; i >= 0; i--) {
        const struct stretch *stretch = &outlook->stretches[i];
        int end = cell + stretch->cells;
        if (end <= outlook->grid->cells && stretch->next[state] >= 0 &&
            stretch_gain(stretch, cell) + joint_row(outlook, end)[stretch->next[state]] ==
                joint_row(outlook, cell)[state])
            return stretch;
    }
    return NULL;
}

void outlook_trade(const struct outlook *outlook) {
    const struct grid *grid = outlook->grid;
    for (int i = 0; i < grid->kit->count; i++) {
        const struct grid_move *move = &grid->moves[i];
        const int64_t *alone = outlook->moves[i].alone;
        for (int cell = 0; alone && cell <= grid->cells; cell++) {
            if (alone[cell] > alone[cell + 1]) {
                move->market->demand[cell]++;
                cell += move->cooldown - 1;
            }
        }
    }
    const struct stretch *stretch;
    for (int cell = 0, state = 0; (stretch = best_stretch(outlook, cell, state));) {
        if (stretch->market && stretch->market->prices[cell] > stretch->worth)
            stretch->market->demand[cell]--;
        cell += stretch->cells;
        state = stretch->next[state];
    }
}

int64_t outlook_from(const struct outlook *outlook, int64_t tick, const int64_t *stance) {
    const struct grid *grid = outlook->grid;
    const struct kit *kit = grid->kit;
    int64_t cell = grid_cell(grid, tick);
    int64_t total = grid->tick_price * (grid->horizon - tick);
    int64_t state = 0;
    for (int i = 0; i < kit->count; i++) {
        const struct outlook_move *own = &outlook->moves[i];
        int64_t ready = grid_cell(grid, tick + stance[i]);
        if (own->alone)
            total += own->alone[least(ready, grid->cells + 1)];
        else
            state += own->stride * least(ready - cell, own->waits - 1);
        const struct grid_move *move = &grid->moves[i];
        if (move->refund && ready <= grid->cells) {
            int64_t done = stance[kit->moves[i].tally];
            int64_t later = (grid->cells - (int)ready) / move->cooldown + 1;
            total += move->refund[done] - move->refund[least(done + later, move->most)];
        }
    }
    if (kit->spent)
        total += grid->mana_price * (kit->pool - stance[kit->spent]);
    return total + joint_row(outlook, cell)[state];
}

void outlook_guess(struct outlook *outlook, struct budget *budget) {
    const struct grid *grid = outlook->grid;
    int count = grid->kit->count;
    int delay = count;
    for (int i = 0; i < count; i++)
        delay += grid->moves[i].cast;
    delay /= count;
    for (int i = 0; i < count; i++) {
        const struct grid_move *move = &grid->moves[i];
        int64_t *likely = outlook->moves[i].likely;
        for (int cell = grid->cells - move->cast; likely && cell >= 0; cell--) {
            int64_t soon = likely[least(cell + move->cooldown, grid->cells + 1)];
            int64_t late = likely[least(cell + move->cooldown + delay, grid->cells + 1)];
            int64_t later = soon - (int64_t)((double)(soon - late) * DELAY_CHANCE);
            likely[cell] = most(likely[cell + 1], move->worth - move->market->prices[cell] + later);
        }
    }
    budget_spend(budget, (int64_t)2 * CELL_WORK * grid->cells * count);
}

/* The bound sees no harm in spending the pool early or late, but a beam that strays far from an
 * even pace does not find its way back. */
static int64_t pace_doubt(const struct grid *grid, int64_t tick, const int64_t *stance) {
    const struct kit *kit = grid->kit;
    int64_t paid = kit->spent ? grid->mana_price * stance[kit->spent] : 0;
    for (int i = 0; i < kit->count; i++)
        if (grid->moves[i].refund)
            paid += grid->moves[i].refund[0] - grid->moves[i].refund[stance[kit->moves[i].tally]];
    double due = grid->tolls_planned * (double)tick / (double)(grid->horizon + 1);
    double stray = (double)paid > due ? (double)paid - due : due - (double)paid;
    return (int64_t)(stray * stray / (grid->tolls_planned - due + stray + 1) / 2);
}

int64_t outlook_doubt(const struct outlook *outlook, int64_t tick, const int64_t *stance) {
    const struct grid *grid = outlook->grid;
    int64_t doubt = grid->tolls_planned > 0 ? pace_doubt(grid, tick, stance) : 0;
    for (int i = 0; i < grid->kit->count; i++) {
        const struct outlook_move *move = &outlook->moves[i];
        int64_t ready = least(grid_cell(grid, tick + stance[i]), grid->cells + 1);
        doubt += move->alone ? move->alone[ready] - move->likely[ready] : 0;
    }
    return doubt;
}

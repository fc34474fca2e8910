/* A kill by some tick is a burst to that tick which reaches the HP, so one search serves both: aim
 * a grid at the horizon that a better plan must meet, tune its prices until the outlook is tight,
 * and sweep, wider each time. Plans are found with a light outlook, which is cheap to aim again
 * when the horizon moves. The proof gets a heavy one. */
#include "solve/single/labelling/search.h"

#include "solve/single/labelling/beam_search.h"

enum {
    FIRST_WIDTH = 4,
    WIDTH_MAX = 1 << 17,
    JOINT_ENTRIES_MAX = 6000000,
    ENTRY_WORK = 6, /* about, to fill one */
    GROWTH_MAX = 6,
    PROBED_CELLS_MAX = 250,
    LONE_STEPS = 40,
    JOINT_STEPS = 80,
};

/* The first step of a tuning, as a share of a cell's worth. */
#define FIRST_STEP 0.005

struct timeline {
    const struct duel *duel;
    struct work *work;
    struct best *best;
    struct kit kit;
    struct grid grid;
    struct outlook outlook;
    struct arena_mark tables;  /* where the outlook's begin */
    int64_t damage_by_horizon; /* the last outlook's bound; 0 if there was none */
    int width;                 /* of the next sweep */
};

static const int64_t fresh[STANCE_WIDTH_MAX];

/* The horizon of the search for a better plan. */
static wide horizon_wanted(const struct duel *duel, const struct best *best) {
    if (duel->burst)
        return duel->horizon;
    return best->has_plan ? best->score - 1 : wide_mul(2, best->bound + 1);
}

/* Whether all is known about plans that end by the grid's horizon. */
static bool is_settled(const struct timeline *timeline) {
    const struct best *best = timeline->best;
    return best_is_proven(best) || (!timeline->duel->burst && best->bound > timeline->grid.horizon);
}

/* Fills the tables, and records what they prove. A late start stands for an earlier horizon. */
static bool fill(struct timeline *timeline) {
    const struct grid *grid = &timeline->grid;
    const struct duel *duel = timeline->duel;
    struct best *best = timeline->best;
    if (!outlook_fill(&timeline->outlook, &timeline->work->budget))
        return false;
    timeline->damage_by_horizon = outlook_from(&timeline->outlook, 0, fresh) / grid->scale;
    if (duel->burst)
        duel_bound(duel, best, timeline->damage_by_horizon);
    for (wide stride = 1; !duel->burst && stride > 0 && best->bound <= grid->horizon;) {
        wide ticks = wide_min(best->bound + stride - 1, grid->horizon);
        int64_t damage = outlook_from(&timeline->outlook, grid->horizon - (int64_t)ticks, fresh);
        bool too_few = damage / grid->scale < duel->hp;
        duel_bound(duel, best, too_few ? ticks + 1 : 0);
        stride = too_few ? 2 * stride : stride / 4;
    }
    return true;
}

static bool open_tables(struct timeline *timeline, int64_t entries) {
    arena_release(timeline->work->scratch, timeline->tables);
    return outlook_open(&timeline->outlook, &timeline->grid, timeline->work,
                        entries < JOINT_ENTRIES_MAX ? entries : JOINT_ENTRIES_MAX);
}

/* Subgradient steps on the prices, each shorter than the last. */
static bool tune(struct timeline *timeline, int64_t entries, int64_t steps) {
    struct grid *grid = &timeline->grid;
    if (!open_tables(timeline, entries))
        return false;
    for (int64_t step = 0; step < steps && !is_settled(timeline); step++) {
        if (!fill(timeline))
            return false;
        double cell_worth = (double)outlook_from(&timeline->outlook, 0, fresh) / (grid->cells + 1);
        double left = 1 - (double)step / (double)steps;
        outlook_trade(&timeline->outlook);
        grid_adjust(grid, timeline->work, cell_worth * FIRST_STEP * left * left * left);
    }
    return true;
}

/* Prepares the outlook for a horizon, with about `effort` units of work. */
static bool aim(struct timeline *timeline, wide horizon, int64_t effort) {
    struct grid *grid = &timeline->grid;
    grid_aim(grid, (int64_t)horizon);
    int64_t lone_step =
        (int64_t)(grid->cells + 8) * (4 * timeline->kit.count + 10 * grid->market_count);
    int64_t steps = effort / 2 / lone_step;
    if (!tune(timeline, 0, steps < LONE_STEPS ? steps : LONE_STEPS))
        return false;
    if (steps > (int64_t)2 * JOINT_STEPS &&
        !tune(timeline, effort / 2 / JOINT_STEPS / ENTRY_WORK, JOINT_STEPS))
        return false;
    if (is_settled(timeline))
        return true;
    if (!open_tables(timeline, effort / 4 / ENTRY_WORK) || !fill(timeline))
        return false;
    outlook_guess(&timeline->outlook, &timeline->work->budget);
    return true;
}

/* Aims with `aim_effort` and sweeps ever wider, for about `effort` units of work in all. */
static void search(struct timeline *timeline, int64_t aim_effort, int64_t effort) {
    const struct duel *duel = timeline->duel;
    struct best *best = timeline->best;
    struct budget *budget = &timeline->work->budget;
    int64_t end = budget->spent + effort;
    if (best_is_proven(best) ||
        !aim(timeline, wide_min(horizon_wanted(duel, best), timeline->grid.horizon), aim_effort))
        return;
    while (!is_settled(timeline) && timeline->width <= WIDTH_MAX) {
        int64_t before = budget->spent;
        if (!sweep_run(&timeline->outlook, timeline->work, best, timeline->width) ||
            best_is_proven(best))
            return;
        int64_t cost = budget->spent - before + 1;
        wide horizon = horizon_wanted(duel, best);
        bool stale = horizon < timeline->grid.horizon - timeline->grid.horizon / 256;
        if (stale && (budget->spent + aim_effort > end || !aim(timeline, horizon, aim_effort)))
            return;
        int64_t growth = (int64_t)wide_min((end - budget->spent) / cost, stale ? 1 : GROWTH_MAX);
        if (growth < (stale ? 1 : 2))
            return;
        timeline->width *= (int)growth;
    }
}

/* Prices tuned for one horizon say little about another, so aim at the latest horizon that seems
 * too early for a kill. */
static void raise_bound(struct timeline *timeline, int64_t effort) {
    const struct best *best = timeline->best;
    wide horizon = timeline->grid.horizon;
    if (timeline->duel->burst || best_is_proven(best) || timeline->damage_by_horizon == 0)
        return;
    double share = (double)timeline->duel->hp / (double)timeline->damage_by_horizon;
    wide guess = wide_max(best->bound, (wide)((double)horizon * (share < 1 ? share : 1)));
    /* With few cells, a sweep just past the bound is cheap, and often rules its horizon out. */
    bool sweeps = timeline->grid.cells <= PROBED_CELLS_MAX;
    for (; guess < horizon && aim(timeline, guess, sweeps ? effort / 4 : effort);
         guess = best->bound) {
        if (sweeps && !is_settled(timeline))
            sweep_run(&timeline->outlook, timeline->work, timeline->best,
                      (int)wide_min(timeline->width, WIDTH_MAX));
        if (!sweeps || best_is_proven(best) || !is_settled(timeline))
            return;
    }
}

static bool open_grid(struct timeline *timeline) {
    wide horizon = horizon_wanted(timeline->duel, timeline->best);
    bool suits = kit_open(&timeline->kit, timeline->duel, horizon) &&
                 grid_open(&timeline->grid, &timeline->kit, timeline->work, horizon);
    timeline->tables = arena_mark(timeline->work->scratch);
    return suits;
}

bool timeline_search(const struct duel *duel, struct work *work, struct best *best,
                     int64_t effort) {
    struct arena_mark mark = arena_mark(work->scratch);
    struct timeline *timeline = ARENA_NEW(work->scratch, struct timeline, 1);
    timeline->duel = duel;
    timeline->work = work;
    timeline->best = best;
    timeline->width = FIRST_WIDTH;
    timeline->damage_by_horizon = 0;
    bool suits = open_grid(timeline);
    if (suits) {
        wide first = timeline->grid.horizon;
        search(timeline, effort / 32, effort / 8);
        /* The tolls and the cells were chosen for the first horizon. */
        bool outgrown = !best_is_proven(best) && horizon_wanted(duel, best) < first - first / 16;
        if (!outgrown || open_grid(timeline)) {
            search(timeline, effort / 4, effort * 3 / 4);
            raise_bound(timeline, effort / 4);
        }
    }
    arena_release(work->scratch, mark);
    return suits;
}

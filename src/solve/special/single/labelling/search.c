/* A kill by some tick is a burst to that tick which reaches the HP, so one search serves both: aim
 * a grid at the horizon that a better plan must meet, tune its prices until the bound is tight, and
 * beam, wider each time. Plans are found with a light bound, which is cheap to aim again when the
 * horizon moves. The proof gets a heavy one. */
#include "solve/special/single/labelling/search.h"

#include "solve/special/single/labelling/beam_search.h"

enum {
    FIRST_WIDTH = 4,
    WIDTH_MAX = 1 << 17, /* wider beams outgrow the memory for labels */
    GROWTH_MAX = 6,      /* of the width, since a beam's cost is only guessed from the last */
    JOINT_ENTRIES_MAX = 6000000, /* 48 MB */
    ENTRY_WORK = 6,              /* about, to fill one */
    PROBED_CELLS_MAX = 250,
    LONE_STEPS = 40,  /* of tuning, without a joint table */
    JOINT_STEPS = 80, /* and then with one, if the effort pays for them */
    /* When the horizon has moved by one part in so many, the prices are tuned again, or the grid is
     * cut again. */
    STALE_PARTS = 256,
    OUTGROWN_PARTS = 16,
};

struct labelling {
    const struct single *single;
    struct work *work;
    struct incumbent *incumbent;
    struct state_space space;
    struct time_grid grid;
    struct completion_bound completion;
    struct arena_mark tables;  /* where the bound's tables begin */
    int64_t damage_by_horizon; /* the last bound at the start; 0 if there was none */
    int width;                 /* of the next beam */
};

/* The horizon of the search for a better plan. */
static wide horizon_wanted(const struct single *single, const struct incumbent *incumbent) {
    if (single->maximises)
        return single->horizon;
    return incumbent->has_plan ? incumbent->score - 1 : wide_mul(2, incumbent->bound + 1);
}

/* Whether all is known about plans that end by the grid's horizon. */
static bool is_settled(const struct labelling *labelling) {
    const struct incumbent *incumbent = labelling->incumbent;
    return incumbent_is_optimal(incumbent) ||
           (!labelling->single->maximises && incumbent->bound > labelling->grid.horizon);
}

/* Fills the tables, and records what they prove. A late start stands for an earlier horizon. */
static bool fill(struct labelling *labelling) {
    const struct time_grid *grid = &labelling->grid;
    const struct single *single = labelling->single;
    struct incumbent *incumbent = labelling->incumbent;
    if (!completion_fill(&labelling->completion, &labelling->work->budget))
        return false;
    labelling->damage_by_horizon =
        completion_from(&labelling->completion, 0, space_start) / grid->scale;
    if (single->maximises)
        incumbent_tighten(incumbent, labelling->damage_by_horizon);
    for (wide stride = 1; !single->maximises && stride > 0 && incumbent->bound <= grid->horizon;) {
        wide ticks = wide_min(incumbent->bound + stride - 1, grid->horizon);
        int64_t damage =
            completion_from(&labelling->completion, grid->horizon - (int64_t)ticks, space_start);
        if (damage / grid->scale < single->hp) {
            incumbent_tighten(incumbent, ticks + 1);
            stride *= 2;
        } else {
            stride /= 4;
        }
    }
    return true;
}

static bool open_tables(struct labelling *labelling, int64_t entries) {
    arena_release(labelling->work->scratch, labelling->tables);
    return completion_open(&labelling->completion, &labelling->grid, labelling->work,
                           entries < JOINT_ENTRIES_MAX ? entries : JOINT_ENTRIES_MAX);
}

/* Subgradient steps on the prices, each shorter than the last. */
static bool tune(struct labelling *labelling, int64_t entries, int64_t steps) {
    if (!open_tables(labelling, entries))
        return false;
    for (int64_t step = 0; step < steps && !is_settled(labelling); step++) {
        if (!fill(labelling))
            return false;
        completion_subgradient(&labelling->completion);
        grid_adjust(&labelling->grid, labelling->work,
                    completion_from(&labelling->completion, 0, space_start),
                    (double)step / (double)steps);
    }
    return true;
}

/* Prepares the bound for a horizon, with about `effort` units of work. */
static bool aim(struct labelling *labelling, wide horizon, int64_t effort) {
    struct time_grid *grid = &labelling->grid;
    grid_aim(grid, (int64_t)horizon);
    int64_t lone_step =
        (int64_t)(grid->cells + 8) * (4 * labelling->space.count + 10 * grid->price_row_count);
    int64_t steps = effort / 2 / lone_step;
    if (!tune(labelling, 0, steps < LONE_STEPS ? steps : LONE_STEPS))
        return false;
    if (steps > (int64_t)2 * JOINT_STEPS &&
        !tune(labelling, effort / 2 / JOINT_STEPS / ENTRY_WORK, JOINT_STEPS))
        return false;
    if (is_settled(labelling))
        return true;
    if (!open_tables(labelling, effort / 4 / ENTRY_WORK) || !fill(labelling))
        return false;
    completion_estimate(&labelling->completion, &labelling->work->budget);
    return true;
}

/* Aims with `aim_effort` and searches ever wider, for about `effort` units of work in all. */
static void search(struct labelling *labelling, int64_t aim_effort, int64_t effort) {
    const struct single *single = labelling->single;
    struct incumbent *incumbent = labelling->incumbent;
    struct budget *budget = &labelling->work->budget;
    int64_t end = budget->spent + effort;
    if (incumbent_is_optimal(incumbent) ||
        !aim(labelling, wide_min(horizon_wanted(single, incumbent), labelling->grid.horizon),
             aim_effort))
        return;
    while (!is_settled(labelling) && labelling->width <= WIDTH_MAX) {
        int64_t before = budget->spent;
        if (!label_beam_search(&labelling->completion, labelling->work, incumbent,
                               labelling->width) ||
            incumbent_is_optimal(incumbent))
            return;
        int64_t cost = budget->spent - before + 1;
        wide horizon = horizon_wanted(single, incumbent);
        bool stale = horizon < labelling->grid.horizon - labelling->grid.horizon / STALE_PARTS;
        if (stale && (budget->spent + aim_effort > end || !aim(labelling, horizon, aim_effort)))
            return;
        int64_t growth = (int64_t)wide_min((end - budget->spent) / cost, stale ? 1 : GROWTH_MAX);
        if (growth < (stale ? 1 : 2))
            return;
        labelling->width *= (int)growth;
    }
}

/* Prices tuned for one horizon say little about another, so aim at the latest horizon that seems
 * too early for a kill. */
static void raise_bound(struct labelling *labelling, int64_t effort) {
    const struct incumbent *incumbent = labelling->incumbent;
    wide horizon = labelling->grid.horizon;
    if (labelling->single->maximises || incumbent_is_optimal(incumbent) ||
        labelling->damage_by_horizon == 0)
        return;
    double share = (double)labelling->single->hp / (double)labelling->damage_by_horizon;
    wide guess = wide_max(incumbent->bound, (wide)((double)horizon * (share < 1 ? share : 1)));
    /* With few cells, a beam just past the bound is cheap, and often rules its horizon out. */
    bool probes = labelling->grid.cells <= PROBED_CELLS_MAX;
    for (; guess < horizon && aim(labelling, guess, probes ? effort / 4 : effort);
         guess = incumbent->bound) {
        if (probes && !is_settled(labelling))
            label_beam_search(&labelling->completion, labelling->work, labelling->incumbent,
                              (int)wide_min(labelling->width, WIDTH_MAX));
        if (!probes || incumbent_is_optimal(incumbent) || !is_settled(labelling))
            return;
    }
}

static bool open_grid(struct labelling *labelling) {
    wide horizon = horizon_wanted(labelling->single, labelling->incumbent);
    bool suits = space_open(&labelling->space, labelling->single, horizon) &&
                 grid_open(&labelling->grid, &labelling->space, labelling->work, horizon);
    labelling->tables = arena_mark(labelling->work->scratch);
    return suits;
}

bool labelling_search(const struct single *single, struct work *work, struct incumbent *incumbent,
                      int64_t effort) {
    struct arena_mark mark = arena_mark(work->scratch);
    struct labelling *labelling = ARENA_NEW(work->scratch, struct labelling, 1);
    labelling->single = single;
    labelling->work = work;
    labelling->incumbent = incumbent;
    labelling->width = FIRST_WIDTH;
    labelling->damage_by_horizon = 0;
    bool suits = open_grid(labelling);
    if (suits) {
        wide first = labelling->grid.horizon;
        /* An eighth of the effort goes to a first plan, which moves the horizon. */
        search(labelling, effort / 32, effort / 8);
        /* The limit prices and the cells were chosen for the first horizon. */
        bool outgrown = !incumbent_is_optimal(incumbent) &&
                        horizon_wanted(single, incumbent) < first - first / OUTGROWN_PARTS;
        if (!outgrown || open_grid(labelling)) {
            search(labelling, effort / 4, effort * 3 / 4);
            raise_bound(labelling, effort / 4);
        }
    }
    arena_release(work->scratch, mark);
    return suits;
}

/* Shares a row's work among the methods for an instance. No one of them is best everywhere, and
 * which will be first to a proof cannot be told beforehand. So they take turns, in rounds that each
 * have four times the work of the last, and each starts from the plan and the bound that the others
 * have left. The rounds never depend on the work that remains, so more effort only adds to the end.
 */
#include "solve/single/decomposition/search.h"
#include "solve/single/instance.h"
#include "solve/single/labelling/search.h"
#include "solve/single/labelling/time_grid.h"
#include "solve/single/lp_bound.h"
#include "solve/single/periodic/block_heuristic.h"
#include "solve/single/periodic/relaxed_cycle_bound.h"
#include "solve/single/periodic/search.h"

/* With this start, a round ends shortly before the default effort does. */
#define FIRST_ROUND INT64_C(80000)
#define LAST_ROUND (INT64_C(1) << 44)

/* A smaller round than the first finds no good block, and a larger than the second no better. */
#define BLOCKS_ROUND_MIN INT64_C(4000000)
#define BLOCKS_ROUND_MAX INT64_C(1600000000)

/* In casts: where a fight is no longer short, and where it is vast. */
enum { SHORT_CASTS_MAX = 45, VAST_CASTS_MIN = 1000 };

/* Gaps, as one part in so many. */
enum { FAIR = 16, CLOSE = 30, VERY_CLOSE = 10000 };

struct turns {
    const struct single *single;
    struct work *work;
    struct incumbent *incumbent;
    struct decomposition *counts; /* NULL once it has no more to give */
};

/* False if the method does not suit the instance. */
typedef bool method(const struct single *single, struct work *work, struct incumbent *incumbent,
                    int64_t effort);

static bool is_over(const struct turns *turns) {
    const struct incumbent *incumbent = turns->incumbent;
    return incumbent_is_optimal(incumbent) ||
           (!turns->single->maximises && incumbent->bound == NO_LIMIT) ||
           budget_over(&turns->work->budget);
}

/* A method aims at `effort`, and is stopped at twice that. */
static bool take_turn(struct turns *turns, method *run, int64_t effort) {
    if (is_over(turns))
        return true;
    int64_t outer = budget_open_slice(&turns->work->budget, 2 * effort);
    bool suits = run(turns->single, turns->work, turns->incumbent, effort);
    budget_close_slice(&turns->work->budget, outer);
    return suits;
}

static void take_counts_turn(struct turns *turns, int64_t effort) {
    if (!turns->counts || is_over(turns))
        return;
    int64_t outer = budget_open_slice(&turns->work->budget, effort);
    if (!decomposition_run(turns->counts, turns->work, turns->incumbent))
        turns->counts = NULL;
    budget_close_slice(&turns->work->budget, outer);
}

/* Whether the best plan is known to be within one part in `parts` of the best possible. */
static bool is_within(const struct incumbent *incumbent, int parts) {
    wide gap =
        wide_max(incumbent->score, incumbent->bound) - wide_min(incumbent->score, incumbent->bound);
    return incumbent->has_plan && gap <= incumbent->score / parts;
}

static void play_short_round(struct turns *turns, bool fine, int64_t effort) {
    take_turn(turns, labelling_search, fine ? effort / 4 : effort * 3 / 4);
    take_counts_turn(turns, fine ? effort * 3 / 4 : effort / 4);
}

/* A timeline's plan is not folded, so a vast fight gets one only if folded plans fall short. Its
 * bound is weak if the ticks are fine or the fight is vast. */
static void play_long_round(struct turns *turns, bool fine, bool vast, int64_t effort) {
    const struct incumbent *incumbent = turns->incumbent;
    take_turn(turns, periodic_search, vast ? effort / 2 : effort / 16);
    bool folded =
        vast && (effort < 4 * BLOCKS_ROUND_MIN || is_within(incumbent, fine ? FAIR : CLOSE));
    bool planned = !folded && take_turn(turns, labelling_search, vast ? effort / 3 : effort);
    bool blocks_help = effort >= BLOCKS_ROUND_MIN && effort <= BLOCKS_ROUND_MAX;
    if (blocks_help && !is_over(turns) &&
        !is_within(incumbent, planned && !vast ? CLOSE : VERY_CLOSE))
        block_heuristic(turns->single, turns->work, turns->incumbent, effort / 4);
    if (!is_within(incumbent, planned && !fine ? CLOSE : VERY_CLOSE))
        take_turn(turns, relaxed_cycle_bound, vast || (fine && !planned) ? effort : effort / 4);
    take_counts_turn(turns, effort / 32);
}

void schedule_run(const struct single *single, struct work *work, struct incumbent *incumbent) {
    struct turns turns = {single, work, incumbent, decomposition_open(single, NULL, work)};
    take_counts_turn(&turns, FIRST_ROUND);
    if (is_over(&turns))
        return;
    struct count_lp lp = count_lp_bound(single, work, incumbent);
    double casts = 0;
    for (int i = 0; i < single->skill_count; i++)
        casts += lp.casts[i];
    for (int64_t effort = FIRST_ROUND; effort < LAST_ROUND && !is_over(&turns); effort *= 4) {
        bool fine = single_ticks_open(single, incumbent) > GRID_CELLS_MAX;
        if (casts < SHORT_CASTS_MAX)
            play_short_round(&turns, fine, effort);
        else
            play_long_round(&turns, fine, casts > VAST_CASTS_MIN, effort);
    }
}

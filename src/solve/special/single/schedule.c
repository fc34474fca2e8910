/* The portfolio of searches: which of them take turns, by the length of the fight, and their shares
 * of a round. */
#include "solve/special/single/schedule.h"

#include "solve/common/portfolio.h"
#include "solve/special/single/decomposition/search.h"
#include "solve/special/single/labelling/search.h"
#include "solve/special/single/labelling/time_grid.h"
#include "solve/special/single/lp_bound.h"
#include "solve/special/single/periodic/block_heuristic.h"
#include "solve/special/single/periodic/relaxed_cycle_bound.h"
#include "solve/special/single/periodic/search.h"

/* With this start, a round ends shortly before the default effort does. */
enum { FIRST_ROUND = 80000, GROWTH = 4 };

/* A smaller round than the first finds no good block, and a larger than the second no better. */
enum { BLOCKS_ROUND_MIN = 4000000, BLOCKS_ROUND_MAX = 1600000000 };

/* In casts: where a fight is no longer short, and where it is vast. */
enum { SHORT_CASTS_MAX = 45, VAST_CASTS_MIN = 1000 };

/* Gaps, as one part in so many. */
enum { FAIR = 16, CLOSE = 30, VERY_CLOSE = 10000 };

struct schedule {
    struct portfolio portfolio;
    const struct single *single;
    struct decomposition *decomposition; /* NULL once it has no more to give */
};

/* It aims at `effort` units of work. False if it does not suit the instance. */
typedef bool search(const struct single *single, struct work *work, struct incumbent *incumbent,
                    int64_t effort);

static bool take_turn(struct schedule *schedule, const char *name, search *run, int64_t effort) {
    struct portfolio *portfolio = &schedule->portfolio;
    if (!portfolio_begin_turn(portfolio, name, 2 * effort))
        return false;
    bool suits = run(schedule->single, portfolio->work, portfolio->incumbent, effort);
    portfolio_end_turn(portfolio);
    return suits;
}

static void resume_decomposition(struct schedule *schedule, int64_t effort) {
    struct portfolio *portfolio = &schedule->portfolio;
    if (!schedule->decomposition ||
        !portfolio_begin_turn(portfolio, "single/decomposition", effort))
        return;
    if (!decomposition_run(schedule->decomposition, portfolio->work, portfolio->incumbent))
        schedule->decomposition = NULL;
    portfolio_end_turn(portfolio);
}

static void play_short_round(struct schedule *schedule, bool fine, int64_t round) {
    take_turn(schedule, "single/labelling", labelling_search, fine ? round / 4 : round * 3 / 4);
    resume_decomposition(schedule, fine ? round * 3 / 4 : round / 4);
}

/* The plans of labelling are not folded, so a vast fight gets one only if folded plans fall short.
 * Its bound is weak if the ticks are fine or the fight is vast. */
static void play_long_round(struct schedule *schedule, bool fine, bool vast, int64_t round) {
    struct portfolio *portfolio = &schedule->portfolio;
    const struct incumbent *incumbent = portfolio->incumbent;
    take_turn(schedule, "single/periodic", periodic_search, vast ? round / 2 : round / 16);
    bool folded = vast && (round / GROWTH < BLOCKS_ROUND_MIN ||
                           incumbent_is_within(incumbent, fine ? FAIR : CLOSE));
    bool planned = !folded && take_turn(schedule, "single/labelling", labelling_search,
                                        vast ? round / 3 : round);
    if (round >= BLOCKS_ROUND_MIN && round <= BLOCKS_ROUND_MAX &&
        !incumbent_is_within(incumbent, planned && !vast ? CLOSE : VERY_CLOSE) &&
        portfolio_begin_turn(portfolio, "single/block-heuristic", INT64_MAX)) {
        block_heuristic(schedule->single, portfolio->work, portfolio->incumbent, round / 4);
        portfolio_end_turn(portfolio);
    }
    if (!incumbent_is_within(incumbent, planned && !fine ? CLOSE : VERY_CLOSE))
        take_turn(schedule, "single/relaxed-cycle-bound", relaxed_cycle_bound,
                  vast || (fine && !planned) ? round : round / 4);
    resume_decomposition(schedule, round / 32);
}

void schedule_run(const struct single *single, struct work *work, struct incumbent *incumbent) {
    struct schedule schedule = {portfolio_new(work, incumbent, FIRST_ROUND, GROWTH), single,
                                decomposition_open(single, NULL, work)};
    resume_decomposition(&schedule, FIRST_ROUND);
    if (!portfolio_is_open(&schedule.portfolio))
        return;
    struct count_lp lp = count_lp_bound(single, work, incumbent);
    double casts = 0;
    for (int i = 0; i < single->skill_count; i++)
        casts += lp.casts[i];
    while (portfolio_next_round(&schedule.portfolio)) {
        bool fine = single_ticks_open(single, incumbent) > GRID_CELLS_MAX;
        if (casts < SHORT_CASTS_MAX)
            play_short_round(&schedule, fine, schedule.portfolio.round);
        else
            play_long_round(&schedule, fine, casts > VAST_CASTS_MIN, schedule.portfolio.round);
    }
}

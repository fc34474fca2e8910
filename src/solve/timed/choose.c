/* Shares a row's work among the methods for a duel. No one of them is best everywhere, and which
 * will be first to a proof cannot be told beforehand. So they take turns, in rounds that each have
 * four times the work of the last, and each starts from the plan and the bound that the others have
 * left. The rounds never depend on the work that remains, so more effort only adds to the end. */
#include "solve/counts/counts.h"
#include "solve/rotation/grid.h"
#include "solve/rotation/period.h"
#include "solve/rotation/phases.h"
#include "solve/rotation/rates.h"
#include "solve/rotation/steady.h"
#include "solve/rotation/timeline.h"
#include "solve/timed/duel.h"

/* With this start, a round ends shortly before the default effort does. */
#define FIRST_ROUND INT64_C(80000)
#define LAST_ROUND (INT64_C(1) << 44)

/* Less work than the first finds no good block, and more than the second no better one. */
#define PHASES_WORK_MIN INT64_C(4000000)
#define PHASES_WORK_MAX INT64_C(400000000)

enum { TENS_OF_CASTS = 45, HUNDREDS_OF_CASTS = 600 };

struct turns {
    const struct duel *duel;
    struct work *work;
    struct best *best;
    struct counts *counts; /* NULL once it has no more to give */
};

/* False if the method does not suit the duel. */
typedef bool method(const struct duel *duel, struct work *work, struct best *best, int64_t effort);

static bool is_over(const struct turns *turns) {
    const struct best *best = turns->best;
    return best_is_proven(best) || (!turns->duel->burst && best->bound == NO_LIMIT) ||
           budget_over(&turns->work->budget);
}

/* A method aims at `effort`, and is stopped at twice that. */
static bool take_turn(struct turns *turns, method *run, int64_t effort) {
    if (is_over(turns))
        return true;
    int64_t outer = budget_open_slice(&turns->work->budget, 2 * effort);
    bool suits = run(turns->duel, turns->work, turns->best, effort);
    budget_close_slice(&turns->work->budget, outer);
    return suits;
}

static void take_counts_turn(struct turns *turns, int64_t effort) {
    if (!turns->counts || is_over(turns))
        return;
    int64_t outer = budget_open_slice(&turns->work->budget, effort);
    if (!counts_run(turns->counts, turns->work, turns->best))
        turns->counts = NULL;
    budget_close_slice(&turns->work->budget, outer);
}

static void play_round(struct turns *turns, double casts, int64_t effort) {
    bool fine = duel_ticks_open(turns->duel, turns->best) > GRID_CELLS_MAX;
    if (casts < TENS_OF_CASTS) {
        take_turn(turns, timeline_search, fine ? effort / 4 : effort * 3 / 4);
        take_counts_turn(turns, fine ? effort * 3 / 4 : effort / 4);
        return;
    }
    bool periodic =
        take_turn(turns, period_search, casts < HUNDREDS_OF_CASTS ? effort / 16 : effort);
    bool planned = take_turn(turns, timeline_search, fine ? effort / 2 : effort);
    if (!planned && effort / 4 >= PHASES_WORK_MIN && effort / 4 <= PHASES_WORK_MAX)
        take_turn(turns, phases_play, effort / 4);
    if (fine && !periodic)
        take_turn(turns, steady_prove, effort / 2);
    take_counts_turn(turns, effort / 32);
}

void duel_search(const struct duel *duel, struct work *work, struct best *best) {
    struct turns turns = {duel, work, best, counts_open(duel, NULL, work)};
    take_counts_turn(&turns, FIRST_ROUND);
    if (is_over(&turns))
        return;
    struct rates rates = rates_settle(duel, work, best);
    double casts = 0;
    for (int i = 0; i < duel->move_count; i++)
        casts += rates.casts[i];
    for (int64_t effort = FIRST_ROUND; effort < LAST_ROUND && !is_over(&turns); effort *= 4)
        play_round(&turns, casts, effort);
}

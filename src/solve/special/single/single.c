/* Chooses the methods for one target. Those that need no search come first: the count bound,
 * greedy play, and the knapsack relaxation. That serves where greedy play runs out of mana,
 * where no skill ever waits, and where a burst has time to spare.
 *
 * If the row is still open, a pool or a limit on uses that no better plan could reach is
 * dropped. Decomposition gets a small slice, which settles most rows. The searches then take
 * turns, in rounds that grow. The number of casts in the LP's solution decides which:
 * - A short fight gets labelling and decomposition.
 * - A longer one gets labelling, and small slices of the periodic search and of decomposition.
 *   While the gap is wide, it also gets the sweep bound, blocks and the relaxed cycle bound.
 * - A vast one gets the periodic search, blocks and the relaxed cycle bound. It gets labelling
 *   only if their folded plans stay far from the bound. */
#include "solve/special/single/single.h"
#include "solve/common/portfolio.h"
#include "solve/special/single/count_bound.h"
#include "solve/special/single/decomposition/search.h"
#include "solve/special/single/instance.h"
#include "solve/special/single/labelling/search.h"
#include "solve/special/single/labelling/time_grid.h"
#include "solve/special/single/lp_bound.h"
#include "solve/special/single/methods.h"

/* With this start, a round ends shortly before the default effort does. */
enum { FIRST_ROUND = 80000, GROWTH = 4 };

/* The work of a round: below this range it finds no good block, and above it no better one. */
enum { BLOCKS_ROUND_MIN = 4000000, BLOCKS_ROUND_MAX = 1600000000 };

/* Smaller rounds go to labelling alone, which may yet prove the row. */
enum { SWEEP_ROUND_MIN = 200000000 };

/* In casts: where a fight is no longer short, where it is long, and where it is vast. */
enum { SHORT_CASTS_MAX = 45, LONG_CASTS_MIN = 100, VAST_CASTS_MIN = 1000 };

/* Gaps, as one part in so many. A method sits a round out once the gap is below what it can be
 * expected to close. */
enum { FAIR = 16, CLOSE = 30, PROVABLE = 100, VERY_CLOSE = 10000 };

struct turns {
    struct portfolio portfolio;
    const struct single *single;
    double casts;                        /* in the LP's solution */
    struct decomposition *decomposition; /* NULL once it has no more to give */
};

/* A search sizes its tables for its effort, and is stopped at so many times that. */
enum { OVERRUN = 2 };

/* The part of a round, as one in so many, for a method that seldom settles a fight of this length
 * but is quick where it does. */
enum { PERIODIC_TRIAL = 16, DECOMPOSITION_TRIAL = 32 };

/* A search aims at `effort` units of work. False if it does not suit the instance. */
typedef bool search_method(const struct single *single, struct work *work,
                           struct incumbent *incumbent, int64_t effort);

static bool take_turn(struct turns *turns, const char *name, search_method *run, int64_t effort) {
    struct portfolio *portfolio = &turns->portfolio;
    if (!portfolio_begin_turn(portfolio, name, OVERRUN * effort))
        return false;
    bool suits = run(turns->single, portfolio->work, portfolio->incumbent, effort);
    portfolio_end_turn(portfolio);
    return suits;
}

static void resume_decomposition(struct turns *turns, int64_t effort) {
    struct portfolio *portfolio = &turns->portfolio;
    if (!turns->decomposition || !portfolio_begin_turn(portfolio, "single/decomposition", effort))
        return;
    if (!decomposition_run(turns->decomposition, portfolio->work, portfolio->incumbent))
        turns->decomposition = NULL;
    portfolio_end_turn(portfolio);
}

/* Labelling rounds time down where the ticks are `fine`, so decomposition then gets the larger
 * share. */
static void play_short_round(struct turns *turns, bool fine, int64_t round) {
    take_turn(turns, "single/labelling", labelling_search, fine ? round / 4 : round * 3 / 4);
    resume_decomposition(turns, fine ? round * 3 / 4 : round / 4);
}

/* Where labelling is far from a proof, a sweep gives the better bound, and labelling gets the work
 * that it leaves. A sweep cannot mend the price of mana, so it gains nothing on a fight with a
 * pool. False if no grid suits the instance. */
static bool play_on_grid(struct turns *turns, bool vast, int64_t round) {
    const struct incumbent *incumbent = turns->portfolio.incumbent;
    const struct budget *budget = &turns->portfolio.work->budget;
    int64_t effort = vast ? round / 3 : round;
    bool suits = !vast && turns->casts >= LONG_CASTS_MIN && turns->single->pool == NO_LIMIT;
    if (suits && round >= SWEEP_ROUND_MIN && incumbent->has_plan &&
        !incumbent_is_within(incumbent, PROVABLE)) {
        int64_t before = budget->spent;
        take_turn(turns, "single/sweep-bound", sweep_bound, round * 2 / 3);
        effort = (int64_t)wide_max(round / 3, round * 9 / 8 - (budget->spent - before));
    }
    return take_turn(turns, "single/labelling", labelling_search, effort);
}

/* The plans of labelling are not folded, so a vast fight gets one only if folded plans fall short.
 * Its bound is weak if the ticks are fine or the fight is vast. */
static void play_long_round(struct turns *turns, bool fine, bool vast, int64_t round) {
    struct portfolio *portfolio = &turns->portfolio;
    const struct incumbent *incumbent = portfolio->incumbent;
    take_turn(turns, "single/periodic", periodic_search, vast ? round / 2 : round / PERIODIC_TRIAL);
    bool folded = vast && (round / GROWTH < BLOCKS_ROUND_MIN ||
                           incumbent_is_within(incumbent, fine ? FAIR : CLOSE));
    bool planned = !folded && play_on_grid(turns, vast, round);
    if (round >= BLOCKS_ROUND_MIN && round <= BLOCKS_ROUND_MAX &&
        !incumbent_is_within(incumbent, planned && !vast ? CLOSE : VERY_CLOSE) &&
        portfolio_begin_turn(portfolio, "single/block-heuristic", INT64_MAX)) {
        block_heuristic(turns->single, portfolio->work, portfolio->incumbent, round / 4);
        portfolio_end_turn(portfolio);
    }
    if (!incumbent_is_within(incumbent, planned && !fine ? CLOSE : VERY_CLOSE))
        take_turn(turns, "single/relaxed-cycle-bound", relaxed_cycle_bound,
                  vast || (fine && !planned) ? round : round / 4);
    resume_decomposition(turns, round / DECOMPOSITION_TRIAL);
}

/* Runs the searches that suit the instance until the incumbent is closed or the budget ends. The
 * instance must have a skill. */
static void run_portfolio(const struct single *single, struct work *work,
                          struct incumbent *incumbent) {
    struct turns turns = {.portfolio = portfolio_new(work, incumbent, FIRST_ROUND, GROWTH),
                          .single = single,
                          .decomposition = decomposition_open(single, NULL, work)};
    resume_decomposition(&turns, FIRST_ROUND);
    if (!portfolio_is_open(&turns.portfolio))
        return;
    struct count_lp lp = count_lp_bound(single, work, incumbent);
    for (int i = 0; i < single->skill_count; i++)
        turns.casts += lp.casts[i];
    while (portfolio_next_round(&turns.portfolio)) {
        bool fine = single_ticks_open(single, incumbent) > GRID_CELLS_MAX;
        if (turns.casts < SHORT_CASTS_MAX)
            play_short_round(&turns, fine, turns.portfolio.round);
        else
            play_long_round(&turns, fine, turns.casts > VAST_CASTS_MIN, turns.portfolio.round);
    }
}

/* The work allowed to the mana solver where other methods can follow it. */
enum { KNAPSACK_WORK = 100000000 };

/* And where the row would otherwise have no plan at all. */
enum { FIRST_PLAN_WORK = 5 * KNAPSACK_WORK };

/* Finds a first plan by the cheapest kill, or proves that the pool is too small for it. */
static void play_cheapest(const struct single *single, struct work *work,
                          struct incumbent *incumbent) {
    int64_t outer = budget_open_slice(&work->budget, FIRST_PLAN_WORK);
    struct knapsack_result cheapest = knapsack_cheapest(single, work, CURRENCY_MANA, single->hp);
    budget_close_slice(&work->budget, outer);
    if (cheapest.counts && cheapest.value <= single->pool)
        greedy_play(single, work, incumbent, cheapest.counts);
    if (cheapest.bound > single->pool)
        incumbent_tighten(incumbent, NO_LIMIT);
}

/* The count bound and the list of count vectors both rest on this order. */
static bool is_most_efficient_first(const struct single *single) {
    for (int i = 1; i < single->skill_count; i++) {
        const struct single_skill *earlier = &single->skills[i - 1];
        const struct single_skill *later = &single->skills[i];
        if (wide_mul(earlier->damage, later->cast) < wide_mul(later->damage, earlier->cast))
            return false;
    }
    return true;
}

struct incumbent single_start(const struct single *single, struct work *work) {
    AUDIT(work, is_most_efficient_first(single));
    struct incumbent incumbent = count_bound_incumbent(single);
    greedy_play(single, work, &incumbent, NULL);
    if (!incumbent.has_plan && incumbent.bound != NO_LIMIT)
        play_cheapest(single, work, &incumbent);
    return incumbent;
}

static bool never_waits(const struct single *single) {
    for (int i = 0; i < single->skill_count; i++)
        if (single->skills[i].cooldown > single->skills[i].cast)
            return false;
    return true;
}

/* Solves the instance as if only `currency` counted. That gives a bound, and a plan that meets it
 * if the other rules do not bind. */
static void try_one_currency(const struct single *single, struct work *work,
                             struct incumbent *incumbent, enum currency currency) {
    int64_t outer = budget_open_slice(&work->budget, KNAPSACK_WORK);
    wide funds = currency == CURRENCY_MANA ? single->pool : single->horizon;
    struct knapsack_result found =
        single->maximises ? knapsack_strongest(single, work, currency, funds, incumbent->bound)
                          : knapsack_cheapest(single, work, currency, single->hp);
    budget_close_slice(&work->budget, outer);
    incumbent_tighten(incumbent, found.bound);
    if (found.counts)
        greedy_play(single, work, incumbent, found.counts);
}

/* Whether a burst is so long that the average skill can make all the casts that it can pay for.
 * Mana is then likely to be what binds. */
static bool has_time_to_spare(const struct single *single) {
    wide ticks = 0;
    for (int i = 0; i < single->skill_count; i++)
        ticks = wide_add(ticks, skill_span(&single->skills[i], single->skills[i].uses));
    return single->maximises && ticks <= wide_mul(single->horizon, single->skill_count);
}

static decimal score_unit(const struct single *single) {
    return single->maximises ? single->damage_unit : single->tick;
}

static bool is_open(const struct single *single, const struct incumbent *incumbent) {
    return !incumbent_is_optimal(incumbent) && !incumbent_meets_gap(incumbent) &&
           wide_mul(incumbent->bound, score_unit(single)) <= DECIMAL_TOTAL_MAX;
}

void single_finish(const struct single *single, struct work *work, struct incumbent *incumbent) {
    if (is_open(single, incumbent) && never_waits(single))
        try_one_currency(single, work, incumbent, CURRENCY_TICKS);
    if (is_open(single, incumbent) && single->pool != NO_LIMIT && has_time_to_spare(single))
        try_one_currency(single, work, incumbent, CURRENCY_MANA);
    if (!is_open(single, incumbent))
        return;
    struct single loose = *single;
    loose.skills =
        ARENA_COPY(work->scratch, struct single_skill, single->skills, single->skill_count);
    single_drop_slack_limits(&loose, single_ticks_open(single, incumbent));
    run_portfolio(&loose, work, incumbent);
}

void single_report(const struct single *single, const struct incumbent *incumbent,
                   struct result *result) {
    incumbent_report(incumbent, score_unit(single), result);
}

/* The most damage that the pool pays for, or a bound on it, if that is short of the HP. */
static decimal damage_of_pool(const struct single *single, struct work *work) {
    if (single->skill_count == 0)
        return 0;
    int64_t outer = budget_open_slice(&work->budget, KNAPSACK_WORK);
    wide funds = wide_min(single->pool, DECIMAL_VALUE_MAX);
    wide damage = knapsack_strongest(single, work, CURRENCY_MANA, funds, single->hp).bound;
    budget_close_slice(&work->budget, outer);
    return damage * single->damage_unit;
}

void single_explain(const struct scenario *scenario, const decimal *damage, decimal hp,
                    struct work *work, struct result *result) {
    *result = (struct result){.obstacle = OBSTACLE_USES};
    for (int i = 0; i < scenario->player.skill_count; i++)
        result->amount =
            wide_add(result->amount, wide_mul(damage[i], scenario->player.skills[i].uses));
    if (result->amount < hp)
        return;
    result->obstacle = OBSTACLE_POOL;
    if (scenario->player.mana != NO_LIMIT) {
        struct single single = single_new(work->scratch, scenario, damage, hp);
        result->amount = damage_of_pool(&single, work);
    }
    if (result->amount >= hp && scenario->target_count > 1)
        *result = (struct result){.obstacle = OBSTACLE_NO_SPLIT};
    result->amount = wide_min(result->amount, hp - 1);
}

void single_solve(const struct scenario *scenario, decimal gap, struct work *work,
                  struct result *result) {
    decimal hp = scenario->targets[0].hp;
    decimal *damage = ARENA_NEW(work->scratch, decimal, scenario->player.skill_count);
    for (int i = 0; i < scenario->player.skill_count; i++)
        damage[i] = hit_after_defence(scenario, scenario->player.skills[i].hits[0], 0);
    struct single single = single_new(work->scratch, scenario, damage, hp);
    struct incumbent incumbent = incumbent_new(single.maximises);
    if (single.skill_count == 0) {
        incumbent.has_plan = single.maximises;
        incumbent_close(&incumbent);
    } else if (!unit_time_solve(&single, work, &incumbent)) {
        incumbent = single_start(&single, work);
        incumbent.gap = gap;
        single_finish(&single, work, &incumbent);
    }
    if (incumbent.bound == NO_LIMIT && !single.maximises)
        single_explain(scenario, damage, hp, work, result);
    else
        single_report(&single, &incumbent, result);
}

#include "solve/single/single.h"

#include "solve/single/count_bound.h"
#include "solve/single/greedy.h"
#include "solve/single/knapsack_relaxation.h"
#include "solve/single/unit_time_dfs.h"

/* The work allowed to the mana solver where other methods can follow it. */
enum { KNAPSACK_WORK = 100000000 };

/* Finds a first plan by the cheapest kill, or proves that the pool is too small for it. */
static void play_cheapest(const struct duel *duel, struct work *work, struct best *best) {
    int64_t outer = budget_open_slice(&work->budget, 5 * (int64_t)KNAPSACK_WORK);
    struct knapsack cheapest = knapsack_cheapest(duel, work, CURRENCY_MANA, duel->hp);
    budget_close_slice(&work->budget, outer);
    if (cheapest.counts && cheapest.value <= duel->pool)
        greedy_play(duel, work, best, cheapest.counts);
    if (cheapest.bound > duel->pool)
        best->bound = NO_LIMIT;
}

struct best single_start(const struct duel *duel, struct work *work) {
    struct best best = {.bound = bound_score(duel)};
    greedy_play(duel, work, &best, NULL);
    if (!best.has_plan && best.bound != NO_LIMIT)
        play_cheapest(duel, work, &best);
    return best;
}

static bool never_waits(const struct duel *duel) {
    for (int i = 0; i < duel->move_count; i++)
        if (duel->moves[i].cooldown > duel->moves[i].cast)
            return false;
    return true;
}

/* Solves the duel as if only `currency` counted. That gives a bound, and a plan that meets it if
 * the other rules do not bind. */
static void try_one_currency(const struct duel *duel, struct work *work, struct best *best,
                             enum currency currency) {
    int64_t outer = budget_open_slice(&work->budget, KNAPSACK_WORK);
    wide funds = currency == CURRENCY_MANA ? duel->pool : duel->horizon;
    struct knapsack found = duel->burst
                                ? knapsack_strongest(duel, work, currency, funds, best->bound)
                                : knapsack_cheapest(duel, work, currency, duel->hp);
    budget_close_slice(&work->budget, outer);
    duel_bound(duel, best, found.bound);
    if (found.counts)
        greedy_play(duel, work, best, found.counts);
}

/* Whether a burst lasts so long that every cast that it can pay for fits in. */
static bool has_time_to_spare(const struct duel *duel) {
    wide ticks = 0;
    for (int i = 0; i < duel->move_count; i++)
        ticks = wide_add(ticks, move_span(&duel->moves[i], duel->moves[i].uses));
    return duel->burst && ticks <= wide_mul(duel->horizon, duel->move_count);
}

static decimal score_unit(const struct duel *duel) {
    return duel->burst ? duel->damage_unit : duel->tick;
}

static bool is_open(const struct duel *duel, const struct best *best) {
    return !best_is_proven(best) && wide_mul(best->bound, score_unit(duel)) <= DECIMAL_TOTAL_MAX;
}

void single_finish(const struct duel *duel, struct work *work, struct best *best) {
    if (is_open(duel, best) && never_waits(duel))
        try_one_currency(duel, work, best, CURRENCY_TICKS);
    if (is_open(duel, best) && duel->pool != NO_LIMIT && has_time_to_spare(duel))
        try_one_currency(duel, work, best, CURRENCY_MANA);
    if (!is_open(duel, best))
        return;
    struct duel loose = *duel;
    loose.moves = ARENA_COPY(work->scratch, struct move, duel->moves, duel->move_count);
    duel_drop_idle_limits(&loose, duel->burst || !best->has_plan ? duel->horizon : best->score);
    duel_search(&loose, work, best);
}

void single_report(const struct duel *duel, const struct best *best, struct result *result) {
    result->has_plan = best->has_plan;
    result->plan = best->plan;
    result->answer = wide_mul(best->score, score_unit(duel));
    result->bound = wide_mul(best->bound, score_unit(duel));
}

/* The most damage that the pool pays for, or a bound on it, if that is short of the HP. */
static decimal damage_of_pool(const struct duel *duel, struct work *work) {
    if (duel->move_count == 0)
        return 0;
    int64_t outer = budget_open_slice(&work->budget, KNAPSACK_WORK);
    wide funds = wide_min(duel->pool, DECIMAL_VALUE_MAX);
    wide damage = knapsack_strongest(duel, work, CURRENCY_MANA, funds, duel->hp).bound;
    budget_close_slice(&work->budget, outer);
    return damage * duel->damage_unit;
}

void single_explain(const struct scenario *scenario, const decimal *damage, decimal hp,
                    struct work *work, struct result *result) {
    *result = (struct result){.obstacle = OBSTACLE_USES};
    for (int i = 0; i < scenario->skill_count; i++)
        result->amount = wide_add(result->amount, wide_mul(damage[i], scenario->skills[i].uses));
    if (result->amount < hp)
        return;
    result->obstacle = OBSTACLE_POOL;
    if (scenario->mana != NO_LIMIT) {
        struct duel duel = duel_new(work->scratch, scenario, damage, hp);
        result->amount = damage_of_pool(&duel, work);
    }
    if (result->amount >= hp && scenario->target_count > 1)
        *result = (struct result){.obstacle = OBSTACLE_NO_SPLIT};
    result->amount = wide_min(result->amount, hp - 1);
}

void single_solve(const struct scenario *scenario, struct work *work, struct result *result) {
    decimal hp = scenario->targets[0].hp;
    decimal *damage = ARENA_NEW(work->scratch, decimal, scenario->skill_count);
    for (int i = 0; i < scenario->skill_count; i++)
        damage[i] = hit_after_defence(scenario, scenario->skills[i].hits[0], 0);
    struct duel duel = duel_new(work->scratch, scenario, damage, hp);
    struct best best = {.has_plan = duel.burst, .bound = duel.burst ? 0 : NO_LIMIT};
    if (duel.move_count > 0 && !slots_solve(&duel, work, &best)) {
        best = single_start(&duel, work);
        single_finish(&duel, work, &best);
    }
    if (best.bound == NO_LIMIT && !duel.burst)
        single_explain(scenario, damage, hp, work, result);
    else
        single_report(&duel, &best, result);
}

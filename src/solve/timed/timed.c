#include "solve/timed/timed.h"

#include "solve/timed/bound.h"
#include "solve/timed/greedy.h"
#include "solve/timed/knapsack.h"

/* The work for the figure in a message about the pool. */
enum { MESSAGE_WORK = 100000000 };

/* The damage of all the uses together, saturating. */
static decimal damage_of_uses(const struct scenario *scenario, const decimal *damage) {
    decimal total = 0;
    for (int i = 0; i < scenario->skill_count; i++)
        total = wide_add(total, wide_mul(damage[i], scenario->skills[i].uses));
    return total;
}

static bool deals_damage(const struct scenario *scenario, const decimal *damage) {
    for (int i = 0; i < scenario->skill_count; i++)
        if (damage[i] > 0)
            return true;
    return false;
}

/* Finds a first plan by the cheapest kill, or proves that the pool is too small for it. */
static void play_cheapest(const struct duel *duel, struct work *work, struct best *best) {
    struct knapsack cheapest = knapsack_cheapest(duel, work, CURRENCY_MANA, duel->hp);
    if (cheapest.counts && cheapest.value <= duel->pool)
        greedy_play(duel, work, best, cheapest.counts);
    if (cheapest.bound > duel->pool || cheapest.bound == NO_LIMIT)
        best->bound = NO_LIMIT;
}

static decimal damage_of_pool(const struct duel *duel, struct work *work) {
    int64_t outer = budget_open_slice(&work->budget, MESSAGE_WORK);
    wide funds = wide_min(duel->pool, DECIMAL_VALUE_MAX);
    wide damage = knapsack_strongest(duel, work, CURRENCY_MANA, funds, duel->hp - 1).bound;
    budget_close_slice(&work->budget, outer);
    return damage * duel->damage_unit;
}

static void solve_duel(struct duel *duel, struct work *work, struct result *result) {
    struct best best = {.bound = bound_score(duel)};
    greedy_play(duel, work, &best, NULL);
    if (!best.has_plan)
        play_cheapest(duel, work, &best);
    decimal unit = duel->burst ? duel->damage_unit : duel->tick;
    if (!best_is_proven(&best) && wide_mul(best.bound, unit) <= DECIMAL_TOTAL_MAX) {
        duel_drop_idle_limits(duel, duel->burst || !best.has_plan ? duel->horizon : best.score);
        duel_search(duel, work, &best);
    }
    if (!duel->burst && best.bound == NO_LIMIT) {
        result->obstacle = OBSTACLE_POOL;
        result->amount = damage_of_pool(duel, work);
    }
    result->has_plan = best.has_plan;
    result->plan = best.plan;
    result->answer = wide_mul(best.score, unit);
    result->bound = wide_mul(best.bound, unit);
}

void timed_solve(const struct scenario *scenario, struct work *work, struct result *result) {
    if (scenario->target_count > 1)
        return;
    decimal hp = scenario->targets[0].hp;
    decimal *damage = ARENA_NEW(work->scratch, decimal, scenario->skill_count);
    for (int i = 0; i < scenario->skill_count; i++)
        damage[i] = hit_after_defence(scenario, scenario->skills[i].hits[0], 0);
    struct duel duel = duel_new(work->scratch, scenario, damage, hp);
    if (duel.burst && duel.move_count == 0) {
        *result = (struct result){.has_plan = true};
    } else if (!deals_damage(scenario, damage)) {
        result->obstacle = OBSTACLE_NO_DAMAGE;
    } else if (!duel.burst && damage_of_uses(scenario, damage) < hp) {
        result->obstacle = OBSTACLE_USES;
        result->amount = damage_of_uses(scenario, damage);
    } else if (duel.move_count == 0) {
        result->obstacle = OBSTACLE_POOL;
    } else {
        solve_duel(&duel, work, result);
    }
}

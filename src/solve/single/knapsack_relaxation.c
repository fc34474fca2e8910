/* Without cooldowns, the order of casts does not matter, and a duel with one currency is a `mana`
 * scenario with any overkill. The most damage for given funds is found by bisection on HP. */
#include "solve/single/knapsack_relaxation.h"

#include "solve/mana/mana.h"

static struct scenario mana_scenario(const struct duel *duel, struct arena *arena,
                                     enum currency currency, wide damage) {
    struct scenario scenario = scenario_new(arena, KIND_MANA, duel->move_count, 1);
    scenario.overkill = NO_LIMIT;
    scenario.targets[0].hp = damage;
    for (int i = 0; i < duel->move_count; i++) {
        const struct move *move = &duel->moves[i];
        struct skill *skill = &scenario.skills[i];
        struct price price = move->price;
        if (currency == CURRENCY_TICKS)
            price = (struct price){.first = move->cast, .top = NO_LIMIT};
        skill->hits = &move->damage;
        skill->cost = price.first;
        skill->step = price.step;
        skill->max_cost = price.top;
        skill->uses = move->uses;
    }
    return scenario;
}

static void add_casts(wide *counts, const struct plan *plan, wide repeats) {
    for (int i = 0; i < plan->length; i++) {
        const struct plan_item *item = &plan->items[i];
        if (plan_is_group(item))
            add_casts(counts, &item->group, repeats * item->count);
        else
            counts[item->skill] += repeats * item->count;
    }
}

struct knapsack knapsack_cheapest(const struct duel *duel, struct work *work,
                                  enum currency currency, wide damage) {
    if (damage > DECIMAL_VALUE_MAX)
        return (struct knapsack){0};
    wide *counts = ARENA_ZERO(work->scratch, wide, duel->move_count);
    struct arena_mark kept = arena_mark(work->keep);
    struct arena_mark mark = arena_mark(work->scratch);
    struct scenario scenario = mana_scenario(duel, work->scratch, currency, damage);
    struct result result = {0};
    mana_solve(&scenario, work, &result);
    if (result.has_plan)
        add_casts(counts, &result.plan, 1);
    arena_release(work->scratch, mark);
    arena_release(work->keep, kept);
    if (result.obstacle != OBSTACLE_NONE)
        return (struct knapsack){.bound = NO_LIMIT};
    return (struct knapsack){result.has_plan ? counts : NULL, result.answer, result.bound};
}

static wide damage_of(const struct duel *duel, const wide *counts) {
    wide damage = 0;
    for (int i = 0; i < duel->move_count; i++)
        damage = wide_add(damage, wide_mul(counts[i], duel->moves[i].damage));
    return damage;
}

struct knapsack knapsack_strongest(const struct duel *duel, struct work *work,
                                   enum currency currency, wide funds, wide limit) {
    struct knapsack best = {ARENA_ZERO(work->scratch, wide, duel->move_count), 0, limit};
    for (bool settled = true; settled && best.value < best.bound;) {
        struct arena_mark mark = arena_mark(work->scratch);
        wide damage = best.value + (best.bound - best.value - 1) / 2 + 1;
        struct knapsack found = knapsack_cheapest(duel, work, currency, damage);
        if (found.bound > funds) {
            best.bound = damage - 1;
        } else if (found.counts && found.value <= funds) {
            memcpy(best.counts, found.counts, (size_t)duel->move_count * sizeof(wide));
            best.value = damage_of(duel, found.counts);
        } else {
            settled = false;
        }
        arena_release(work->scratch, mark);
    }
    return best;
}

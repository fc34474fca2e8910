/* Without cooldowns, the order of casts does not matter, and an instance with one currency is a
 * `mana` scenario with any overkill. The most damage for given funds is found by bisection on HP.
 */
#include "solve/special/single/methods.h"

#include "rules/column_values.h"
#include "solve/special/mana/mana.h"

static struct scenario mana_scenario(const struct single *single, struct arena *arena,
                                     enum currency currency, wide damage) {
    struct scenario scenario = scenario_new(arena, KIND_MANA, single->skill_count, 1);
    scenario.overkill = NO_LIMIT;
    scenario.targets[0].hp = damage;
    for (int i = 0; i < single->skill_count; i++) {
        const struct single_skill *skill = &single->skills[i];
        struct skill *item = &scenario.player.skills[i];
        struct cost cost = skill->cost;
        if (currency == CURRENCY_TICKS)
            cost = (struct cost){.first = skill->cast, .top = NO_LIMIT};
        item->hits = &skill->damage;
        item->cost = cost.first;
        item->step = cost.step;
        item->max_cost = cost.top;
        item->uses = skill->uses;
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

struct knapsack_result knapsack_cheapest(const struct single *single, struct work *work,
                                         enum currency currency, wide damage) {
    if (damage > DECIMAL_VALUE_MAX)
        return (struct knapsack_result){0};
    wide *counts = ARENA_ZERO(work->scratch, wide, single->skill_count);
    struct arena_mark kept = arena_mark(work->keep);
    struct arena_mark mark = arena_mark(work->scratch);
    struct scenario scenario = mana_scenario(single, work->scratch, currency, damage);
    struct result result = {0};
    mana_solve(&scenario, 0, work, &result);
    if (result.has_plan)
        add_casts(counts, &result.plan, 1);
    arena_release(work->scratch, mark);
    arena_release(work->keep, kept);
    if (result.obstacle != OBSTACLE_NONE)
        return (struct knapsack_result){.bound = NO_LIMIT};
    assert(!result.has_plan || result.bound <= result.answer);
    return (struct knapsack_result){result.has_plan ? counts : NULL, result.answer, result.bound};
}

static wide damage_of(const struct single *single, const wide *counts) {
    wide damage = 0;
    for (int i = 0; i < single->skill_count; i++)
        damage = wide_add(damage, wide_mul(counts[i], single->skills[i].damage));
    return damage;
}

struct knapsack_result knapsack_strongest(const struct single *single, struct work *work,
                                          enum currency currency, wide funds, wide limit) {
    struct knapsack_result best = {ARENA_ZERO(work->scratch, wide, single->skill_count), 0, limit};
    for (bool settled = true; settled && best.value < best.bound;) {
        struct arena_mark mark = arena_mark(work->scratch);
        wide damage = best.value + (best.bound - best.value - 1) / 2 + 1;
        struct knapsack_result found = knapsack_cheapest(single, work, currency, damage);
        if (found.bound > funds) {
            best.bound = damage - 1;
        } else if (found.counts && found.value <= funds) {
            memcpy(best.counts, found.counts, (size_t)single->skill_count * sizeof(wide));
            best.value = damage_of(single, found.counts);
        } else {
            settled = false;
        }
        arena_release(work->scratch, mark);
    }
    return best;
}

/* The `mana` kind is a knapsack with rising prices. This file turns the scenario into a shop,
 * chooses the method, and turns the best mix into a plan. Order does not matter to the cost, so the
 * plan casts the skills in the order of the row. */
#include "solve/mana/mana.h"

#include "solve/mana/branch_and_bound.h"
#include "solve/mana/cardinality_bound.h"
#include "solve/mana/dense_dp.h"

enum {
    FIRST_TURN = 400000, /* units of work */
    FIRST_PATIENCE = 50000,
    WORK_PER_SKILL = 80, /* to set a row up */
};

/* Nothing cheap tells which search suits a large shop, so they take turns of growing length.
 * Each starts afresh, but prunes by the best mix that either has found. */
static wide take_turns(struct hunt *hunt, const struct relaxed *relaxed) {
    struct budget *budget = &hunt->work->budget;
    wide bound = relaxed->bound;
    int64_t patience = FIRST_PATIENCE;
    for (int64_t turn = FIRST_TURN; budget_spend(budget, 0); turn *= 4, patience *= 2) {
        int64_t start = budget->spent;
        bound = wide_max(bound, tilt_search(hunt, hunt->whole, relaxed, turn));
        if (bound >= hunt->cost)
            break;
        int64_t outer = budget_open_slice(budget, turn);
        bool finished = split_search(hunt, hunt->whole, relaxed, patience);
        budget_close_slice(budget, outer);
        if (finished)
            return hunt->cost;
        if (budget->spent - start < turn)
            break; /* both ran out of memory, which a longer turn would not mend */
    }
    return bound;
}

static wide choose_method(struct hunt *hunt) {
    if (table_suits(hunt->whole)) {
        table_search(hunt);
        return hunt->cost;
    }
    struct relaxed relaxed;
    if (!relax(hunt->whole, hunt->work, &relaxed) || split_is_needless(hunt, hunt->whole, &relaxed))
        return hunt->cost;
    return take_turns(hunt, &relaxed);
}

/* The skills that can deal damage, with damage and prices still in millionths. */
static struct shop shop_of(const struct scenario *scenario, struct arena *arena) {
    struct shop shop = {.items = ARENA_NEW(arena, struct item, scenario->skill_count),
                        .need = scenario->targets[0].hp,
                        .overkill = scenario->overkill};
    for (int i = 0; i < scenario->skill_count; i++) {
        const struct skill *skill = &scenario->skills[i];
        decimal damage = hit_after_defence(scenario, skill->hits[0], 0);
        struct price price = {skill->cost, skill->step, skill->max_cost};
        if (price.step == 0 || price.top == price.first)
            price = (struct price){price.first, 0, NO_LIMIT};
        if (damage > 0 && skill->uses > 0)
            shop.items[shop.count++] = (struct item){i, damage, skill->uses, price};
    }
    return shop;
}

/* Divides all prices by their common factor, and returns it. */
static decimal divide_prices(struct shop *shop) {
    decimal unit = 0;
    for (int i = 0; i < shop->count; i++)
        unit = price_gcd(shop->items[i].price, unit);
    for (int i = 0; i < shop->count && unit > 1; i++)
        shop->items[i].price = price_in(shop->items[i].price, unit);
    return wide_max(unit, 1);
}

/* Gives the plainest reason why a scenario that has no plan has none. */
static void name_obstacle(const struct scenario *scenario, struct arena *arena,
                          struct result *result) {
    struct shop shop = shop_of(scenario, arena);
    decimal most = 0;
    decimal factor = 0;
    for (int i = 0; i < shop.count; i++) {
        most = wide_add(most, wide_mul(shop.items[i].damage, shop.items[i].uses));
        factor = wide_gcd(shop.items[i].damage, factor);
    }
    bool hurts = shop.count > 0;
    for (int i = 0; i < scenario->skill_count && !hurts; i++)
        hurts = hit_after_defence(scenario, scenario->skills[i].hits[0], 0) > 0;
    if (!hurts)
        *result = (struct result){.obstacle = OBSTACLE_NO_DAMAGE};
    else if (most < shop.need)
        *result = (struct result){.obstacle = OBSTACLE_USES, .amount = most};
    else if (wide_div_up(shop.need, factor) * factor - shop.need > shop.overkill)
        *result = (struct result){.obstacle = OBSTACLE_FACTOR, .amount = factor};
    else
        *result = (struct result){.obstacle = OBSTACLE_NO_TOTAL};
}

void mana_solve_by(mana_method *method, const struct scenario *scenario, struct work *work,
                   struct result *result) {
    struct shop shop = shop_of(scenario, work->scratch);
    struct hunt hunt = hunt_start(&shop, scenario->skill_count, work);
    budget_spend(&work->budget, WORK_PER_SKILL * (int64_t)scenario->skill_count);
    wide bound = NO_LIMIT;
    decimal unit = 1;
    if (shop_tighten(&shop) != 0) {
        unit = divide_prices(&shop);
        bound = method(&hunt);
        bound = wide_min(bound, hunt.cost);
    }
    if (bound == NO_LIMIT) {
        name_obstacle(scenario, work->scratch, result);
        return;
    }
    result->bound = wide_mul(bound, unit);
    result->has_plan = wide_mul(hunt.cost, unit) <= DECIMAL_TOTAL_MAX;
    if (!result->has_plan)
        return;
    result->answer = hunt.cost * unit;
    for (int skill = 0; skill < scenario->skill_count; skill++)
        if (hunt.best[skill] > 0)
            plan_add_cast(work->keep, &result->plan, skill, hunt.best[skill]);
}

void mana_solve(const struct scenario *scenario, struct work *work, struct result *result) {
    mana_solve_by(choose_method, scenario, work, result);
}

/* That play is the relaxed mix and its whole pivot cast. */
decimal mana_priority_cost(const struct scenario *scenario, struct work *work) {
    struct shop shop = shop_of(scenario, work->scratch);
    struct relaxed relaxed;
    if (shop.need == 0)
        return 0;
    if (shop_tighten(&shop) == 0 || !relax(&shop, work, &relaxed))
        return NO_LIMIT;
    return wide_add(relaxed.cost, relaxed.price);
}

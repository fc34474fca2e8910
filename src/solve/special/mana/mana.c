/* The `mana` kind is a bounded knapsack with convex costs. This file makes the instance,
 * chooses the method, and turns the incumbent into a plan. Order does not matter to the cost, so
 * the plan casts the skills in the order of the row. */
#include "solve/special/mana/mana.h"

#include "solve/common/portfolio.h"
#include "solve/special/mana/methods.h"

enum {
    FIRST_TURN = 50000, /* units of work; with the next, enough for most rows */
    TURN_PER_ITEM = 4000,
    TURN_GROWTH = 4,
    PATIENCE_SHARE = 5,  /* one part in so many of the first turn, for one try within a branch */
    PATIENCE_GROWTH = 2, /* less than that of a turn, so that later turns hold more tries */
    WORK_PER_SKILL = 80, /* to set a row up */
};

/* Each turn starts afresh, but prunes by the incumbent that either search has found. */
static void take_turns(struct mana_search *search, const struct knapsack_lp *lp) {
    int64_t first = FIRST_TURN + TURN_PER_ITEM * (int64_t)search->whole->count;
    struct portfolio portfolio =
        portfolio_new(search->work, &search->incumbent, first, TURN_GROWTH);
    for (int64_t patience = first / PATIENCE_SHARE; portfolio_next_round(&portfolio);
         patience *= PATIENCE_GROWTH) {
        if (portfolio_begin_turn(&portfolio, "mana/core", INT64_MAX)) {
            mana_search_bound(search,
                              cardinality_search(search, search->whole, lp, portfolio.round));
            portfolio_end_turn(&portfolio);
        }
        if (portfolio_begin_turn(&portfolio, "mana/branch-and-bound", portfolio.round)) {
            if (knapsack_branch_and_bound(search, search->whole, lp, patience))
                incumbent_close(&search->incumbent);
            portfolio_end_turn(&portfolio);
        }
    }
}

static void choose_method(struct mana_search *search) {
    struct method_run run;
    struct knapsack_lp lp;
    if (dense_dp_suits(search->whole) &&
        method_begin(&run, search->work, &search->incumbent, "mana/dense-dp")) {
        dense_dp_search(search);
        method_end(&run);
    } else if (!knapsack_lp_solve(search->whole, search->work, &lp) ||
               lp_bound_settles(search, search->whole, &lp)) {
        incumbent_close(&search->incumbent);
    } else {
        mana_search_bound(search, lp.bound);
        take_turns(search, &lp);
    }
}

/* The skills that can deal damage, with damage and costs still in millionths. */
static struct knapsack knapsack_of(const struct scenario *scenario, struct arena *arena) {
    struct knapsack knapsack = {
        .items = ARENA_NEW(arena, struct knapsack_item, scenario->player.skill_count),
        .need = scenario->targets[0].hp,
        .overkill = scenario->overkill};
    for (int i = 0; i < scenario->player.skill_count; i++) {
        const struct skill *skill = &scenario->player.skills[i];
        decimal damage = hit_after_defence(scenario, skill->hits[0], 0);
        if (damage == 0 || skill->uses == 0)
            continue;
        knapsack.items[knapsack.count++] =
            (struct knapsack_item){.skill = i,
                                   .damage = damage,
                                   .uses = skill->uses,
                                   .cost = skill_cost_normalised(skill)};
    }
    return knapsack;
}

/* Divides all costs by their common factor, and returns it. */
static decimal divide_costs(struct knapsack *knapsack) {
    decimal unit = 0;
    for (int i = 0; i < knapsack->count; i++)
        unit = cost_gcd(knapsack->items[i].cost, unit);
    for (int i = 0; i < knapsack->count && unit > 1; i++)
        knapsack->items[i].cost = cost_in(knapsack->items[i].cost, unit);
    return wide_max(unit, 1);
}

/* Gives the plainest reason why a scenario that has no plan has none. */
static void name_obstacle(const struct scenario *scenario, struct arena *arena,
                          struct result *result) {
    struct knapsack knapsack = knapsack_of(scenario, arena);
    decimal most = 0;
    decimal factor = 0;
    for (int i = 0; i < knapsack.count; i++) {
        most = wide_add(most, wide_mul(knapsack.items[i].damage, knapsack.items[i].uses));
        factor = wide_gcd(knapsack.items[i].damage, factor);
    }
    bool hurts = knapsack.count > 0;
    for (int i = 0; i < scenario->player.skill_count && !hurts; i++)
        hurts = hit_after_defence(scenario, scenario->player.skills[i].hits[0], 0) > 0;
    if (!hurts)
        *result = (struct result){.obstacle = OBSTACLE_NO_DAMAGE};
    else if (most < knapsack.need)
        *result = (struct result){.obstacle = OBSTACLE_USES, .amount = most};
    else if (wide_div_up(knapsack.need, factor) * factor - knapsack.need > knapsack.overkill)
        *result = (struct result){.obstacle = OBSTACLE_FACTOR, .amount = factor};
    else
        *result = (struct result){.obstacle = OBSTACLE_NO_TOTAL};
}

void mana_solve_by(mana_method *method, const struct scenario *scenario, decimal gap,
                   struct work *work, struct result *result) {
    struct knapsack knapsack = knapsack_of(scenario, work->scratch);
    struct mana_search search = mana_search_start(&knapsack, scenario->player.skill_count, work);
    budget_spend(&work->budget, WORK_PER_SKILL * (int64_t)scenario->player.skill_count);
    search.incumbent.gap = gap;
    bool may_fit = knapsack_presolve(&knapsack) != 0;
    decimal unit = divide_costs(&knapsack);
    if (may_fit)
        method(&search);
    const struct incumbent *best = &search.incumbent;
    if (!may_fit || incumbent_is_infeasible(best)) {
        name_obstacle(scenario, work->scratch, result);
        return;
    }
    incumbent_report(best, unit, result);
    if (result->answer > DECIMAL_TOTAL_MAX)
        *result = (struct result){.bound = result->bound};
    for (int skill = 0; skill < scenario->player.skill_count && result->has_plan; skill++)
        if (best->counts[skill] > 0)
            plan_add_cast(work->keep, &result->plan, skill, best->counts[skill]);
}

void mana_solve(const struct scenario *scenario, decimal gap, struct work *work,
                struct result *result) {
    mana_solve_by(choose_method, scenario, gap, work, result);
}

/* That play is the break solution and its whole break cast. */
decimal mana_priority_cost(const struct scenario *scenario, struct work *work) {
    struct knapsack knapsack = knapsack_of(scenario, work->scratch);
    struct knapsack_lp lp;
    if (knapsack.need == 0)
        return 0;
    if (knapsack_presolve(&knapsack) == 0 || !knapsack_lp_solve(&knapsack, work, &lp))
        return NO_LIMIT;
    return wide_add(lp.cost, lp.break_cost);
}

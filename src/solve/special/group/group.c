/* Chooses among the methods for a fight on a group. A short count search on plain damage settles
 * most fights. The others get a surrogate from the cutting-stock program, and then a portfolio. */
#include "solve/special/group/group.h"

#include "solve/special/bounce/bounce.h"
#include "solve/special/group/methods.h"
#include "solve/special/single/count_bound.h"
#include "solve/special/single/lp_bound.h"
#include "solve/special/single/single.h"

enum {
    /* The work of the first count search: a few milliseconds, before any program is built. */
    QUICK_WORK = 3000000,
    /* The searches for orders start anew in each round, so rounds grow fast enough that the last
       one is most of the work. */
    FIRST_ROUND = 4000000,
    ROUND_GROWTH = 3,
    /* Each of several deadlines gets this part of a round. */
    DEADLINE_PARTS = 4,
    /* Only a guard: the method stops as soon as the bound stands still. */
    NEWTON_STEPS_MAX = 12,
};

/* Whether the skills that can be cast at all hurt every target, and some skill's first hit hurts
 * someone. The last cast kills all that it hits, so it needs such a first hit. */
static bool can_kill(const struct target_group *group) {
    decimal strongest = 0;
    bool can_finish = false;
    for (int skill = 0; skill < group->surrogate.skill_count; skill++)
        for (int at = 0; at < group_chain_length(group, skill); at++) {
            const struct hit *hit = &group->hits[group->surrogate.skills[skill].id][at];
            strongest = wide_max(strongest, hit->damage);
            can_finish = can_finish || (hit->position == 0 && hit->value > 0);
        }
    for (int target = 0; target < group->size && can_finish; target++)
        can_finish = group_dealt(group, strongest, target) > 0;
    return can_finish;
}

struct incumbent group_start(const struct target_group *group, struct work *work) {
    struct incumbent incumbent = incumbent_new(false);
    if (!can_kill(group)) {
        incumbent_close(&incumbent);
        return incumbent;
    }
    struct single hardest = group_hardest_surrogate(group, work->scratch);
    struct incumbent order = single_start(&hardest, work);
    incumbent_tighten(&incumbent, order.bound);
    if (incumbent_is_open(&incumbent))
        greedy_target_order(group, work, &incumbent, &order.plan, NULL);
    /* The surrogate overrates a skill whose hits are too large or lack carriers. */
    if (!incumbent.has_plan ||
        (group->size <= GREEDY_TARGETS_MAX && incumbent.score / 2 > incumbent.bound))
        greedy_target_rest(group, work, &incumbent, &(struct plan){0});
    return incumbent;
}

/* Newton's method on the time: the multipliers that are best at the bound raise the bound. */
static void raise_lp_bound(struct order_search *search) {
    struct work *work = search->work;
    struct incumbent *incumbent = search->incumbent;
    wide before = -1;
    for (int step = 0; step < NEWTON_STEPS_MAX && before < incumbent->bound &&
                       incumbent_is_open(incumbent) && incumbent->bound <= DECIMAL_TOTAL_MAX;
         step++) {
        before = incumbent->bound;
        const struct stock_solution *solution = cutting_stock_solve(search->stock, NULL, before);
        if (!solution || solution->cut.due == 0)
            return;
        search->surrogate =
            group_surrogate(search->group, work->scratch, solution->cut.values, solution->cut.due);
        search->weights = multipliers_weights(solution->multipliers, work->scratch);
        struct incumbent relaxed = count_bound_incumbent(&search->surrogate);
        if (!incumbent_is_infeasible(&relaxed))
            count_lp_bound(&search->surrogate, work, &relaxed);
        if (!budget_over(&work->budget))
            incumbent_tighten(incumbent, relaxed.bound);
    }
}

static void take_count_turn(struct portfolio *portfolio, struct count_search *counts,
                            int64_t effort) {
    if (portfolio_begin_turn(portfolio, "group/count-search", effort)) {
        count_search_run(counts, portfolio->incumbent);
        portfolio_end_turn(portfolio);
    }
}

static void take_turns(struct order_search *search, struct portfolio *portfolio) {
    if (!search->surrogate_solved &&
        portfolio_begin_turn(portfolio, "group/surrogate", INT64_MAX)) {
        order_search_surrogate(search, portfolio->round);
        portfolio_end_turn(portfolio);
    }
    if (search->stock && portfolio_begin_turn(portfolio, "group/deadlines", INT64_MAX)) {
        order_search_deadlines(search, portfolio->round / DEADLINE_PARTS);
        portfolio_end_turn(portfolio);
    }
}

void group_search(const struct target_group *group, const struct group_extension *extension,
                  struct work *work, struct incumbent *incumbent) {
    struct portfolio portfolio = portfolio_new(work, incumbent, FIRST_ROUND, ROUND_GROWTH);
    if (!portfolio_is_open(&portfolio))
        return;
    struct count_search *counts = count_search_open(group, &extension->test, work);
    take_count_turn(&portfolio, counts, QUICK_WORK);
    if (!portfolio_is_open(&portfolio))
        return;
    struct order_search search = {.group = group,
                                  .work = work,
                                  .incumbent = incumbent,
                                  .stock = cutting_stock_open(group, work),
                                  .surrogate = group_hardest_surrogate(group, work->scratch)};
    if (search.stock && portfolio_begin_turn(&portfolio, "group/lp-bound", INT64_MAX)) {
        raise_lp_bound(&search);
        portfolio_end_turn(&portfolio);
        count_search_restart(counts, search.surrogate, search.stock);
    }
    while (incumbent->bound <= DECIMAL_TOTAL_MAX / group->surrogate.tick &&
           portfolio_next_round(&portfolio)) {
        take_turns(&search, &portfolio);
        take_count_turn(&portfolio, counts, portfolio.round);
        if (extension->take_turn)
            extension->take_turn(extension->test.context, &portfolio);
    }
}

static void use_skill(struct plan *plan, int id) {
    for (int i = 0; i < plan->length; i++) {
        plan->items[i].skill = id;
        use_skill(&plan->items[i].group, id);
    }
}

/* With one skill, the fewest attacks are also the quickest and the cheapest. */
void group_take_attacks(const struct target_group *group, struct result *attacks,
                        struct incumbent *incumbent) {
    const struct single_skill *skill = &group->surrogate.skills[0];
    wide casts = wide_div(attacks->answer, DECIMAL_ONE);
    wide least = wide_div_up(attacks->bound, DECIMAL_ONE);
    bool too_few = attacks->obstacle == OBSTACLE_NONE ? least > skill->uses
                                                      : attacks->obstacle != OBSTACLE_TOO_LARGE;
    if (too_few)
        incumbent_tighten(incumbent, NO_LIMIT);
    else
        incumbent_tighten(incumbent, wide_min(skill_span(skill, least), NO_LIMIT - 1));
    use_skill(&attacks->plan, skill->id);
    if (attacks->has_plan && casts <= skill->uses)
        incumbent_offer(incumbent, attacks->plan, wide_min(skill_span(skill, casts), NO_LIMIT - 1));
}

void group_solve(const struct scenario *scenario, decimal gap, struct work *work,
                 struct result *result) {
    struct target_group group = group_new(scenario, work);
    struct incumbent incumbent = incumbent_new(false);
    if (group.surrogate.skill_count == 1) {
        struct scenario bounce = *scenario;
        struct result attacks = {0};
        bounce.player.skills += group.surrogate.skills[0].id;
        bounce.player.skill_count = 1;
        falling_solve(&bounce, bounce.player.skills->hit_count, 0, work, &attacks);
        group_take_attacks(&group, &attacks, &incumbent);
    } else {
        incumbent = group_start(&group, work);
        incumbent.gap = gap;
        group_search(&group, &(struct group_extension){0}, work, &incumbent);
    }
    group_report(&group, work, &incumbent, result);
}

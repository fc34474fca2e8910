/* The methods of group/ allow for carriers, but cannot try every order of attacks. This adds those
 * that can, for small groups, and a quick plan for a single skill. */
#include "solve/special/rising/rising.h"

#include "solve/special/group/group.h"
#include "solve/special/rising/methods.h"

/* The bulk search settles most rows of one skill, so it gets this much work before group/ starts.
 */
enum { QUICK_WORK = 10000000 };

/* A state of branch and bound solves a linear program, so it counts as several steps of the count
 * search. */
enum { STEPS_PER_STATE = 4 };

struct rising {
    const struct target_group *group;
    struct attack_search *attacks;
    struct bulk_search *bulk;
};

static enum reply search_attacks(void *context, const int *counts, wide deadline, int64_t steps,
                                 struct plan *plan) {
    const struct rising *rising = context;
    wide hp[MATCHING_MAX];
    wide casts[RISING_SKILLS_MAX];
    for (int target = 0; target < rising->group->size; target++)
        hp[target] = group_hp_units(rising->group, target);
    for (int skill = 0; skill < rising->group->surrogate.skill_count; skill++)
        casts[skill] = counts[skill];
    enum reply reply =
        attack_search_find(rising->attacks, hp, casts, deadline, steps / STEPS_PER_STATE);
    *plan = (struct plan){0};
    if (reply == REPLY_YES)
        attack_search_add_plan(rising->attacks, plan);
    return reply;
}

static void take_bulk_turn(void *context, struct portfolio *portfolio) {
    const struct rising *rising = context;
    if (portfolio_begin_turn(portfolio, "rising/bulk-search", portfolio->round)) {
        bulk_search_run(rising->bulk, portfolio->incumbent);
        portfolio_end_turn(portfolio);
    }
}

static void search(const struct target_group *group, struct work *work,
                   struct incumbent *incumbent) {
    struct rising rising = {.group = group};
    struct group_extension extension = {.test.context = &rising};
    struct cells *cells = ARENA_NEW(work->scratch, struct cells, 1);
    bool is_small = cells_fill(cells, group);
    if (is_small && cells->skills == 1) {
        struct portfolio first = portfolio_new(work, incumbent, QUICK_WORK, 2);
        rising.bulk = bulk_search_open(group, cells, work);
        extension.take_turn = take_bulk_turn;
        if (portfolio_next_round(&first))
            take_bulk_turn(&rising, &first);
    } else if (is_small && method_is_on(work, "rising/branch-and-bound")) {
        rising.attacks = attack_search_open(group, cells, work);
        extension.test.run = search_attacks;
    }
    group_search(group, &extension, work, incumbent);
}

void rising_solve(const struct scenario *scenario, decimal gap, struct work *work,
                  struct result *result) {
    struct result attacks = {0};
    if (scenario->player.skill_count == 1 && method_is_on(work, "rising/repair")) {
        struct arena_mark mark = arena_mark(work->scratch);
        repair_solve(scenario, work, &attacks);
        arena_release(work->scratch, mark);
    }
    if (kind_has_one_attack(scenario->kind) && status_is_proven(result_status(&attacks))) {
        *result = attacks;
        return;
    }
    struct target_group group = group_new(scenario, work);
    if (!group.rising) {
        group_solve(scenario, gap, work, result);
        return;
    }
    struct incumbent incumbent = group_start(&group, work);
    if (scenario->player.skill_count == 1)
        group_take_attacks(&group, &attacks, &incumbent);
    incumbent.gap = gap;
    if (incumbent_needs_work(&incumbent))
        search(&group, work, &incumbent);
    group_report(&group, work, &incumbent, result);
}

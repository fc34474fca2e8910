/* Chooses among the methods for a fight on a group. */
#include "solve/group/group.h"

#include "solve/bounce/bounce.h"
#include "solve/group/count_search.h"
#include "solve/group/greedy_targeting.h"
#include "solve/group/surrogate_weights.h"
#include "solve/rising/rising.h"
#include "solve/single/single.h"

/* The work for the counts before a long fight is suspected, and for each surrogate of such a fight.
 */
enum { QUICK_WORK = 30000000, SURROGATE_WORK = 100000000 };

/* The most skills that are each tried alone. */
enum { ALONE_MAX = 16 };

/* Records the bound on one of the group's surrogates. */
static void record_bound(const struct group *group, const struct single *surrogate, wide bound,
                         struct incumbent *incumbent) {
    if (bound != NO_LIMIT)
        bound = wide_div_up(wide_min(wide_mul(bound, surrogate->tick), NO_LIMIT - 1),
                            group->surrogate.tick);
    incumbent_tighten(incumbent, bound);
}

/* The surrogate's own best order, aimed at the group. As some damage goes to waste, orders that
 * deal more than the surrogate needs are tried too. */
static void play_long(const struct group *group, struct single surrogate, struct work *work,
                      struct incumbent *incumbent) {
    static const int surplus_percent[] = {0, 3, 10, 30};
    wide hp = surrogate.hp;
    for (int i = 0; i < 4 && incumbent_is_open(incumbent) && !budget_over(&work->budget); i++) {
        struct arena_mark mark = arena_mark(work->scratch);
        int64_t outer = budget_open_slice(&work->budget, SURROGATE_WORK);
        surrogate.hp = hp + hp * surplus_percent[i] / 100;
        struct incumbent order = single_start(&surrogate, work);
        single_finish(&surrogate, work, &order);
        budget_close_slice(&work->budget, outer);
        if (i == 0)
            record_bound(group, &surrogate, order.bound, incumbent);
        struct group weighed;
        if (order.has_plan && !budget_over(&work->budget)) {
            target_order(group, work, incumbent, &order.plan);
            if (group_weigh_by_weakest(group, work, &weighed))
                target_order(&weighed, work, incumbent, &order.plan);
        }
        arena_release(work->scratch, mark);
    }
}

/* Where a surrogate overrates a skill, as its hits are too large or lack carriers, another skill
 * alone can be far quicker than the surrogate's order. */
static void play_alone(const struct group *group, struct work *work, struct incumbent *incumbent) {
    for (int i = 0;
         i < group->surrogate.skill_count && i < ALONE_MAX && incumbent_is_open(incumbent); i++)
        if (budget_spend(&work->budget, 0))
            target_rest(group, work, incumbent, &(struct plan){0}, group->surrogate.skills[i].id);
}

static void play_long_surrogates(const struct group *group, struct work *work,
                                 struct incumbent *incumbent) {
    if (!incumbent_is_open(incumbent))
        return;
    struct single hardest = group_hardest_surrogate(group, work, true);
    play_long(group, hardest, work, incumbent);
    if (hardest.skills != group->surrogate.skills)
        play_long(group, group->surrogate, work, incumbent);
}

/* A short search settles most fights. The others get better weights and plans, and then all the
 * work that is left. */
static void search_skills(struct group *group, struct work *work, struct incumbent *incumbent) {
    if (!incumbent->has_plan || incumbent->score / 2 > incumbent->bound)
        play_alone(group, work, incumbent);
    struct arena_mark mark = arena_mark(work->scratch);
    struct count_search *search = count_search_open(group, work);
    int64_t outer = budget_open_slice(&work->budget, QUICK_WORK);
    count_search_run(search, incumbent);
    budget_close_slice(&work->budget, outer);
    if (incumbent_is_open(incumbent) && group_is_matched(group) &&
        incumbent->bound <= DECIMAL_TOTAL_MAX) {
        arena_release(work->scratch, mark);
        balance_weights(group, work, incumbent);
        search = count_search_open(group, work);
    }
    count_search_try_bursts(search, incumbent);
    play_long_surrogates(group, work, incumbent);
    count_search_run(search, incumbent);
}

/* Whether the skills that can be cast at all hurt everyone. */
static bool hurts_everyone(const struct group *group) {
    decimal strongest = 0;
    for (int skill = 0; skill < group->surrogate.skill_count; skill++)
        strongest = wide_max(strongest, group->hits[group->surrogate.skills[skill].id][0].damage);
    for (int target = 0; target < group->size; target++)
        if (group_dealt(group, strongest, target) == 0)
            return false;
    return true;
}

/* The last cast must kill all that it hits, so its first hit must hurt. */
static bool can_finish(const struct group *group) {
    for (int skill = 0; skill < group->surrogate.skill_count; skill++)
        for (int at = 0; at < group_chain_length(group, skill); at++) {
            const struct hit *hit = &group->hits[group->surrogate.skills[skill].id][at];
            if (hit->position == 0 && hit->value > 0)
                return true;
        }
    return false;
}

static struct incumbent search(struct group *group, struct work *work) {
    struct single hardest = group_hardest_surrogate(group, work, false);
    if (hardest.skill_count == 0)
        return (struct incumbent){.bound = NO_LIMIT};
    struct incumbent order = single_start(&hardest, work);
    struct incumbent incumbent = incumbent_new(false);
    record_bound(group, &hardest, order.bound, &incumbent);
    if (order.bound != NO_LIMIT)
        target_order(group, work, &incumbent, &order.plan);
    if (!incumbent_is_open(&incumbent))
        return incumbent;
    struct cells *cells = ARENA_NEW(work->scratch, struct cells, 1);
    if (group->rising && group->surrogate.skill_count == 1 && cells_fill(cells, group))
        rising_search(group, cells, work, &incumbent);
    else
        search_skills(group, work, &incumbent);
    return incumbent;
}

static void use_skill(struct plan *plan, int skill) {
    for (int i = 0; i < plan->length; i++) {
        plan->items[i].skill = skill;
        use_skill(&plan->items[i].group, skill);
    }
}

/* With one skill, the fewest attacks are also the quickest and the cheapest. */
static struct incumbent solve_as_bounce(const struct group *group, struct work *work) {
    const struct single_skill *skill = &group->surrogate.skills[0];
    struct scenario bounce = *group->scenario;
    struct result result = {0};
    bounce.skills += skill->id;
    bounce.skill_count = 1;
    falling_solve(&bounce, bounce.skills->hit_count, work, &result);
    wide attacks = wide_div(result.answer, DECIMAL_ONE);
    wide least = wide_div_up(result.bound, DECIMAL_ONE);
    if (result.obstacle != OBSTACLE_NONE || least > skill->uses)
        return (struct incumbent){.bound = NO_LIMIT};
    use_skill(&result.plan, skill->id);
    struct incumbent incumbent = incumbent_new(false);
    incumbent_tighten(&incumbent, wide_min(skill_span(skill, least), NO_LIMIT - 1));
    if (result.has_plan && attacks <= skill->uses)
        incumbent_offer(&incumbent, result.plan,
                        wide_min(skill_span(skill, attacks), NO_LIMIT - 1));
    return incumbent;
}

static void explain(const struct group *group, struct work *work, struct result *result) {
    const struct scenario *scenario = group->scenario;
    decimal hp = 0;
    for (int i = 0; i < group->size; i++)
        hp += scenario->targets[i].hp;
    single_explain(scenario, group_most_damage(group, work->scratch), hp, work, result);
}

void group_solve(const struct scenario *scenario, struct work *work, struct result *result) {
    struct group group = group_new(scenario, work);
    struct incumbent incumbent = {.bound = NO_LIMIT};
    if (group.surrogate.skill_count == 1 && !group.rising)
        incumbent = solve_as_bounce(&group, work);
    else if (can_finish(&group) && hurts_everyone(&group))
        incumbent = search(&group, work);
    if (incumbent.bound == NO_LIMIT)
        explain(&group, work, result);
    else
        single_report(&group.surrogate, &incumbent, result);
}

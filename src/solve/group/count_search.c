/* A mix is a number of casts for each skill. The counts search lists the mixes that meet all needs
 * in time, and the table says which of them kill; where a chain rises, the search has the last
 * word. That list is long in a long fight, so bursts offer a shortcut to good plans: the mix of
 * most value within some time is the likeliest to kill in it.
 *
 * Cost: that of the counts search, times that of the table or the search. */
#include "solve/group/count_search.h"

#include "solve/group/assignment_dfs.h"
#include "solve/group/deal.h"
#include "solve/group/greedy_targeting.h"
#include "solve/rising/branch_and_bound.h"
#include "solve/single/decomposition/search.h"
#include "solve/single/single.h"

/* The most bursts that are tried, and the work and the table's steps for each. */
enum { BURSTS_MAX = 16, BURST_WORK = 10000000, BURST_STEPS = 4000 };

struct count_search {
    const struct group *group;
    struct work *work;
    struct assignment *table; /* NULL if the group is too large, and then so are the next two */
    struct decomposition *counts;
    struct attack_search *attacks; /* only if a chain rises */
    struct side_constraint goal;
};

static enum reply kills(void *context, const int *counts, wide deadline, int64_t steps) {
    const struct count_search *search = context;
    const struct group *group = search->group;
    enum reply reply = assignment_find(search->table, counts, steps);
    if (reply == REPLY_NO || !group->rising)
        return reply;
    if (!search->attacks)
        return REPLY_OPEN;
    wide hp[MATCHING_MAX];
    wide casts[RISING_SKILLS_MAX];
    for (int target = 0; target < group->size; target++)
        hp[target] = group_hp_units(group, target);
    for (int skill = 0; skill < group->surrogate.skill_count; skill++)
        casts[skill] = counts[skill];
    return attack_search_find(search->attacks, hp, casts, deadline, steps / 4);
}

static void offer_casts(void *context, const int *order, int length, struct incumbent *incumbent) {
    const struct count_search *search = context;
    struct plan plan = {0};
    if (search->attacks)
        attack_search_add_plan(search->attacks, &plan);
    else
        plan = assignment_plan(search->table, order, length);
    group_offer(search->group, search->work, incumbent, plan);
}

struct count_search *count_search_open(const struct group *group, struct work *work) {
    struct count_search *search = ARENA_NEW(work->scratch, struct count_search, 1);
    *search = (struct count_search){.group = group,
                                    .work = work,
                                    .table = assignment_open(group, work),
                                    .goal = {search, kills, offer_casts}};
    if (!search->table)
        return search;
    struct cells *cells = group->rising ? ARENA_NEW(work->scratch, struct cells, 1) : NULL;
    if (cells && cells_fill(cells, group))
        search->attacks = attack_search_open(group, cells, work);
    search->counts = decomposition_open(&group->surrogate, &search->goal, work);
    return search;
}

void count_search_run(const struct count_search *search, struct incumbent *incumbent) {
    if (search->counts && incumbent_is_open(incumbent))
        decomposition_run(search->counts, search->work, incumbent);
}

/* Whether the casts of most value within `ticks` kill the group. They are offered in any case,
 * with what more it takes. */
static bool play_burst(const struct count_search *search, wide ticks, struct incumbent *incumbent) {
    const struct group *group = search->group;
    struct work *work = search->work;
    struct single burst = group->surrogate;
    burst.maximises = true;
    burst.hp = NO_LIMIT;
    burst.horizon = ticks;
    struct arena_mark mark = arena_mark(work->scratch);
    int64_t outer = budget_open_slice(&work->budget, BURST_WORK);
    struct incumbent most = single_start(&burst, work);
    single_finish(&burst, work, &most);
    budget_close_slice(&work->budget, outer);
    arena_release(work->scratch, mark);
    if (most.bound < group->surrogate.hp)
        incumbent_tighten(incumbent, ticks + 1);
    target_order(group, work, incumbent, &most.plan);
    if (incumbent->has_plan && incumbent->score <= ticks)
        return true;
    if (most.score < group->surrogate.hp || plan_casts(&most.plan) > DEAL_CASTS_MAX)
        return false;
    int length = (int)plan_casts(&most.plan);
    const int *order = unfold_skills(group, work, &most.plan);
    int *counts = ARENA_ZERO(work->scratch, int, burst.skill_count);
    for (int i = 0; i < length; i++)
        counts[order[i]]++;
    return assignment_find(search->table, counts, BURST_STEPS) == REPLY_YES &&
           group_offer(group, work, incumbent, assignment_plan(search->table, order, length));
}

/* The bound itself is tried first. While there is no plan, the time is doubled. */
void count_search_try_bursts(const struct count_search *search, struct incumbent *incumbent) {
    if (!search->table || search->group->rising || plan_casts(&incumbent->plan) > DEAL_CASTS_MAX)
        return;
    wide failed = -1;
    wide ticks = incumbent->bound;
    for (int i = 0; i < BURSTS_MAX && failed < ticks && ticks <= DECIMAL_VALUE_MAX; i++) {
        if (!incumbent_is_open(incumbent) || !budget_spend(&search->work->budget, 0))
            return;
        failed =
            wide_max(play_burst(search, ticks, incumbent) ? failed : ticks, incumbent->bound - 1);
        ticks = incumbent->has_plan ? failed + (incumbent->score - failed) / 2 : 2 * failed + 1;
    }
}

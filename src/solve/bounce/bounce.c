#include "solve/bounce/bounce.h"

#include "solve/bounce/attacks.h"
#include "solve/bounce/priced.h"
#include "solve/bounce/trio.h"
#include "solve/formulas.h"
#include "solve/timed/timed.h"

/* A plan names at most this many hits, which keeps it and its text within a row's memory. */
enum { PLAN_HITS_MAX = 6000000 };

enum { GENEROUS_WORK = 400000000 };

/* The hits that an attack can land. */
static int usable_hits(const struct scenario *scenario) {
    int hits = 0;
    for (int i = 0; i < scenario->target_count && hits < scenario->skills[0].hit_count; i++)
        hits += scenario->targets[i].hp > 0;
    return hits;
}

static bool rises(const decimal *chain, int hits) {
    for (int hit = 1; hit < hits; hit++)
        if (chain[hit] > chain[hit - 1])
            return true;
    return false;
}

static struct standing find_table(struct group *group, struct work *work) {
    bool small = trio_fits(group);
    if (!small)
        group_sort(group);
    struct standing standing = group_first_standing(work->scratch, group);
    if (standing.bound == standing.attacks)
        return standing;
    if (small)
        trio_search(group, &work->budget, &standing);
    else
        priced_search(group, work, &standing);
    return standing;
}

/* The most hits that the steps of the group's plan could name. */
static wide plan_size(const struct group *group, struct arena *arena) {
    wide steps = (wide)group->foe_count * (group->levels + 2);
    int hits = group->reach[group->levels - 1];
    if (steps * hits > PLAN_HITS_MAX)
        steps = wide_min(steps, group_first_standing(arena, group).attacks);
    return steps * hits;
}

/* A bound for a chain that the plan's group had to shorten or round down. */
static wide generous_bound(const struct scenario *scenario, int hits, struct work *work) {
    struct arena_mark mark = arena_mark(work->scratch);
    int64_t outer = budget_open_slice(&work->budget, GENEROUS_WORK);
    struct group group = group_new(work->scratch, scenario, hits, ROUND_UP);
    wide bound = find_table(&group, work).bound;
    budget_close_slice(&work->budget, outer);
    arena_release(work->scratch, mark);
    return bound;
}

static void solve_falling(const struct scenario *scenario, int hits, struct work *work,
                          struct result *result) {
    int kept = hits;
    struct group group = group_new(work->scratch, scenario, kept, ROUND_DOWN);
    while (plan_size(&group, work->scratch) > PLAN_HITS_MAX)
        group = group_new(work->scratch, scenario, kept /= 2, ROUND_DOWN);
    bool faithful = group.exact && kept == hits;
    wide bound = faithful ? 0 : generous_bound(scenario, hits, work);
    struct standing standing = find_table(&group, work);
    result->has_plan = true;
    result->plan = attacks_from_table(scenario, &group, &standing, work);
    result->answer = plan_casts(&result->plan) * DECIMAL_ONE;
    result->bound = (faithful ? standing.bound : bound) * DECIMAL_ONE;
}

static bool someone_is_immune(const struct scenario *scenario, struct result *result) {
    for (int i = 0; i < scenario->target_count; i++)
        if (scenario->targets[i].hp > 0 &&
            hit_after_defence(scenario, scenario->skills[0].hits[0], i) == 0) {
            result->obstacle = OBSTACLE_NO_DAMAGE;
            result->target = i;
            return true;
        }
    return false;
}

/* With one free skill that takes a second, a fight's seconds are attacks. */
static void solve_rising(const struct scenario *scenario, struct work *work,
                         struct result *result) {
    struct skill skill = {.hits = scenario->skills[0].hits,
                          .hit_count = scenario->skills[0].hit_count,
                          .max_cost = NO_LIMIT,
                          .uses = NO_LIMIT,
                          .cast = DECIMAL_ONE};
    struct scenario fight = *scenario;
    fight.kind = KIND_FIGHT;
    fight.skills = &skill;
    timed_solve(&fight, work, result);
}

void bounce_solve(const struct scenario *scenario, struct work *work, struct result *result) {
    int hits = usable_hits(scenario);
    if (rises(scenario->skills[0].hits, hits))
        solve_rising(scenario, work, result);
    else if (!someone_is_immune(scenario, result))
        solve_falling(scenario, hits, work, result);
}

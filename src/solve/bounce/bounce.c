/* For hits that do not rise, find a table of hits per target (group.h), and turn it into attacks.
 */
#include "solve/bounce/bounce.h"

#include "rules/plan_text.h"
#include "solve/bounce/birkhoff.h"
#include "solve/bounce/column_generation.h"
#include "solve/bounce/three_targets.h"
#include "solve/common/formulas.h"

enum { GENEROUS_WORK = 400000000 };

_Static_assert(PLAN_HITS_MAX *(sizeof "t10000>" - 1) < PLAN_MIB_MAX << 20,
               "a plan must fit its cell");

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

void falling_solve(const struct scenario *scenario, int hits, struct work *work,
                   struct result *result) {
    if (someone_is_immune(scenario, result))
        return;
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

/* For hits that do not rise, find a table of hits per target (instance.h), and turn it into
 * attacks.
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

static struct standing find_table(struct bounce_instance *instance, struct work *work) {
    bool small = trio_fits(instance);
    if (!small)
        bounce_instance_sort(instance);
    struct standing standing = group_first_standing(work->scratch, instance);
    if (standing.bound == standing.attacks)
        return standing;
    if (small)
        trio_search(instance, &work->budget, &standing);
    else
        bounce_column_generation(instance, work, &standing);
    return standing;
}

/* The most hits that the steps of the instance's plan could name. */
static wide plan_size(const struct bounce_instance *instance, struct arena *arena) {
    wide steps = (wide)instance->target_count * (instance->levels + 2);
    int hits = instance->reach[instance->levels - 1];
    if (steps * hits > PLAN_HITS_MAX)
        steps = wide_min(steps, group_first_standing(arena, instance).attacks);
    return steps * hits;
}

/* A bound for a chain that the plan's instance had to shorten or round down. */
static wide generous_bound(const struct scenario *scenario, int hits, struct work *work) {
    struct arena_mark mark = arena_mark(work->scratch);
    int64_t outer = budget_open_slice(&work->budget, GENEROUS_WORK);
    struct bounce_instance instance = bounce_instance_new(work->scratch, scenario, hits, ROUND_UP);
    wide bound = find_table(&instance, work).bound;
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
    struct bounce_instance instance =
        bounce_instance_new(work->scratch, scenario, kept, ROUND_DOWN);
    while (plan_size(&instance, work->scratch) > PLAN_HITS_MAX)
        instance = bounce_instance_new(work->scratch, scenario, kept /= 2, ROUND_DOWN);
    bool faithful = instance.exact && kept == hits;
    wide bound = faithful ? 0 : generous_bound(scenario, hits, work);
    struct standing standing = find_table(&instance, work);
    result->has_plan = true;
    result->plan = attacks_from_table(scenario, &instance, &standing, work);
    result->answer = plan_casts(&result->plan) * DECIMAL_ONE;
    result->bound = (faithful ? standing.bound : bound) * DECIMAL_ONE;
}

/* Leaves out the dead targets, and hands what is left to the solver for one target or a group. */
#include "solve/timed_dispatch.h"

#include "solve/group/group.h"
#include "solve/single/single.h"

static decimal strongest_hit(const struct scenario *scenario) {
    decimal strongest = 0;
    for (int i = 0; i < scenario->skill_count; i++) {
        const struct skill *skill = &scenario->skills[i];
        for (int hit = 0; hit < skill->hit_count && hit < scenario->target_count; hit++)
            strongest = wide_max(strongest, skill->hits[hit]);
    }
    return strongest;
}

static void solve_living(const struct scenario *scenario, struct work *work,
                         struct result *result) {
    decimal strongest = strongest_hit(scenario);
    for (int i = 0; i < scenario->target_count && kind_kills(scenario->kind); i++)
        if (hit_after_defence(scenario, strongest, i) == 0) {
            *result = (struct result){.obstacle = OBSTACLE_NO_DAMAGE, .target = i};
            return;
        }
    if (scenario->target_count == 1)
        single_solve(scenario, work, result);
    else
        pack_solve(scenario, work, result);
}

/* The plan with each target i replaced by `names[i]`. */
static struct plan renamed(struct arena *arena, const struct plan *plan, const int *names) {
    struct plan copy = {ARENA_COPY(arena, struct plan_item, plan->items, plan->length),
                        plan->length, plan->length};
    for (int i = 0; i < copy.length; i++) {
        struct plan_item *item = &copy.items[i];
        if (plan_is_group(item)) {
            item->group = renamed(arena, &item->group, names);
            continue;
        }
        int *targets = ARENA_NEW(arena, int, item->target_count);
        for (int hit = 0; hit < item->target_count; hit++)
            targets[hit] = names[item->targets[hit]];
        item->targets = targets;
    }
    return copy;
}

void timed_solve(const struct scenario *scenario, struct work *work, struct result *result) {
    if (scenario->target_count == 1) {
        solve_living(scenario, work, result);
        return;
    }
    struct scenario living = scenario_copy(work->scratch, scenario);
    int *names = ARENA_NEW(work->scratch, int, scenario->target_count);
    living.target_count = 0;
    for (int i = 0; i < scenario->target_count; i++)
        if (scenario->targets[i].hp > 0) {
            names[living.target_count] = i;
            living.targets[living.target_count++] = scenario->targets[i];
        }
    for (int i = 0; i < living.skill_count; i++)
        if (living.skills[i].hit_count > living.target_count)
            living.skills[i].hit_count = living.target_count;
    solve_living(&living, work, result);
    result->target = names[result->target];
    if (result->has_plan && living.target_count < scenario->target_count)
        result->plan = renamed(work->keep, &result->plan, names);
}

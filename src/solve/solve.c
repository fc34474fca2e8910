#include "solve/solve.h"

#include "solve/bounce_dispatch.h"
#include "solve/chance/chance.h"
#include "solve/effects/effects.h"
#include "solve/mana/mana.h"
#include "solve/timed_dispatch.h"

/* A solver gets a scenario with a living target, and a result with no plan and the trivial bound.
 */
typedef void solver(const struct scenario *scenario, struct work *work, struct result *result);

static solver *solver_of(enum kind kind) {
    if (kind_reads(kind, RULE_EFFECTS))
        return effects_solve;
    if (kind_reads(kind, RULE_CHANCE))
        return chance_solve;
    if (kind_is_timed(kind))
        return timed_solve;
    return kind_has_one_attack(kind) ? bounce_solve : mana_solve;
}

static bool anyone_alive(const struct scenario *scenario) {
    for (int i = 0; i < scenario->target_count; i++)
        if (scenario->targets[i].hp > 0)
            return true;
    return false;
}

struct result solve(const struct scenario *scenario, struct work *work) {
    if (!anyone_alive(scenario))
        return (struct result){.has_plan = true};
    struct result result = {.bound = kind_maximises(scenario->kind) ? NO_LIMIT : 0};
    struct arena_mark mark = arena_mark(work->scratch);
    solver_of(scenario->kind)(scenario, work, &result);
    arena_release(work->scratch, mark);
    bool too_large = result.bound > DECIMAL_TOTAL_MAX || result.answer > DECIMAL_TOTAL_MAX;
    if (result.obstacle == OBSTACLE_NONE && too_large)
        result.obstacle = OBSTACLE_TOO_LARGE;
    if (result.obstacle != OBSTACLE_NONE)
        result.has_plan = false;
    result.plan = result.has_plan ? plan_fold(work->keep, &result.plan) : (struct plan){0};
    return result;
}

#include "solve/bounce_dispatch.h"

#include "solve/bounce/bounce.h"
#include "solve/rising/repair_heuristic.h"
#include "solve/timed_dispatch.h"

enum { SHORT_FIGHT_WORK = 30000000 };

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

/* With one free skill that takes a second, a fight's seconds are attacks. Keeps the better plan and
 * the better bound. */
static void solve_as_fight(const struct scenario *scenario, int64_t most_work, struct work *work,
                           struct result *result) {
    struct scenario fight = *scenario;
    fight.kind = KIND_FIGHT;
    fight.skills = &(struct skill){.hits = scenario->skills[0].hits,
                                   .hit_count = scenario->skills[0].hit_count,
                                   .max_cost = NO_LIMIT,
                                   .uses = NO_LIMIT,
                                   .cast = DECIMAL_ONE};
    struct result found = {0};
    struct arena_mark mark = arena_mark(work->scratch);
    int64_t outer = budget_open_slice(&work->budget, most_work);
    timed_solve(&fight, work, &found);
    budget_close_slice(&work->budget, outer);
    arena_release(work->scratch, mark);
    decimal bound = wide_max(result->bound, found.bound);
    if (!result->has_plan || (found.has_plan && found.answer < result->answer))
        *result = found;
    result->bound = bound;
}

static bool is_worth_more(const struct result *result, const struct work *work) {
    return !status_is_proven(result_status(result)) && !budget_over(&work->budget);
}

/* The fight's search does not know of the carried plan. A short run comes first, in case that plan
 * only lacks the fight's bound. */
static void solve_rising(const struct scenario *scenario, int hits, struct work *work,
                         struct result *result) {
    struct arena_mark mark = arena_mark(work->scratch);
    carry_solve(scenario, hits, work, result);
    arena_release(work->scratch, mark);
    if (result_status(result) == STATUS_UNKNOWN || is_worth_more(result, work))
        solve_as_fight(scenario, SHORT_FIGHT_WORK, work, result);
    if (is_worth_more(result, work))
        solve_as_fight(scenario, INT64_MAX, work, result);
}

void bounce_solve(const struct scenario *scenario, struct work *work, struct result *result) {
    int hits = usable_hits(scenario);
    if (rises(scenario->skills[0].hits, hits))
        solve_rising(scenario, hits, work, result);
    else
        falling_solve(scenario, hits, work, result);
}

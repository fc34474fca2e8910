#include "analysis/certify.h"

#include "rules/chance/check.h"
#include "rules/duel/audit.h"
#include "rules/replay.h"

static bool fail_for_length(struct diagnostic *diagnostic) {
    return fail(diagnostic, FIGHT_TOO_LONG, FIGHT_SECONDS_MAX, FIGHT_STEPS_MAX);
}

static bool fail_for_replay(struct diagnostic *diagnostic) {
    return fail(diagnostic,
                "the solver's plan fails its replay; this is a bug, please report the row");
}

/* Whether the plan, or under chance the policy, is legal and achieves the answer. */
static bool holds_up(const struct scenario *scenario, struct result *result, struct verdict verdict,
                     struct arena *arena) {
    bool past_bound = kind_maximises(scenario->kind) ? result->answer > result->bound
                                                     : result->answer < result->bound;
    if (verdict.fault != FAULT_NONE || past_bound)
        return false;
    if (kind_scores_plans(scenario->kind))
        return verdict.score == result->answer;
    enum audit audit = policy_check(arena, scenario, result);
    result->unchecked = audit == AUDIT_TOO_LARGE;
    return audit != AUDIT_FAILED;
}

/* A win that leaves nothing to chance has an exact score, where the solver may have only a limit.
 */
static void take_certain_win(enum kind kind, decimal time, struct result *result) {
    result->has_plan = true;
    result->answer = kind_maximises(kind) ? DECIMAL_ONE : time;
    result->bound = kind_maximises(kind) ? DECIMAL_ONE : wide_min(result->bound, time);
}

static bool certify_strategy(struct arena *keep, struct arena *scratch,
                             const struct scenario *scenario, struct result *result,
                             struct diagnostic *diagnostic) {
    struct arena_mark mark = arena_mark(scratch);
    struct fight_sample sample =
        sample_fights(scratch, scenario, result->strategy, SAMPLE_CHECKED_FIGHTS);
    bool sound = sample_bears_out(&sample, scenario->kind, result);
    if (sound && sample.is_certain && sample.wins > 0)
        take_certain_win(scenario->kind, sample.time.median, result);
    arena_release(scratch, mark);
    if (!sound)
        return fail(diagnostic,
                    "the solver's play fails its check; this is a bug, please report the row");
    result->plan = sample_plan(keep, scenario, result->strategy, sample.typical);
    return true;
}

static bool certify_in_kind(struct arena *keep, struct arena *scratch,
                            const struct scenario *scenario, struct result *result,
                            struct diagnostic *diagnostic) {
    if (result->obstacle == OBSTACLE_TOO_LARGE)
        return fail(diagnostic,
                    "the answer is too large; totals go up to 10^30, so use larger units");
    if (result->obstacle == OBSTACLE_TOO_LONG)
        return fail_for_length(diagnostic);
    if (result->obstacle == OBSTACLE_NO_SOLVER)
        return fail(diagnostic, "no solver has all the rules of this row; leave some columns out");
    if (result->strategy)
        return certify_strategy(keep, scratch, scenario, result, diagnostic);
    if (!result->has_plan)
        return true;
    struct arena_mark mark = arena_mark(scratch);
    struct verdict verdict = replay(scratch, scenario, &result->plan);
    bool sound = holds_up(scenario, result, verdict, scratch);
    arena_release(scratch, mark);
    if (verdict.fault == FAULT_TOO_INTRICATE)
        return fail(diagnostic,
                    "the plan is past the limit of what can be replayed; use fewer skills");
    if (verdict.fault == FAULT_TOO_LONG)
        return fail_for_length(diagnostic);
    return sound || fail_for_replay(diagnostic);
}

/* A sure win is a kill in time by the rules of `solved_as`. A sure loss has no plan to check. */
static bool kills_in_time(struct arena *scratch, const struct scenario *scenario,
                          const struct result *result) {
    if (result->answer == 0)
        return true;
    struct arena_mark mark = arena_mark(scratch);
    struct verdict verdict = replay(scratch, result->solved_as, &result->plan);
    arena_release(scratch, mark);
    return verdict.fault == FAULT_NONE && verdict.score <= scenario->time;
}

bool certify(struct arena *keep, struct arena *scratch, const struct scenario *scenario,
             struct result *result, struct diagnostic *diagnostic) {
    const struct scenario *played = result_scenario(result, scenario);
    if (kind_objective(played->kind) == kind_objective(scenario->kind))
        return certify_in_kind(keep, scratch, played, result, diagnostic);
    return kills_in_time(scratch, scenario, result) || fail_for_replay(diagnostic);
}

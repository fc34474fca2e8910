/* Chooses a family of solvers by the traits of the kind and the shape of the scenario. */
#include "solve/solve.h"

#include "rules/column_values.h"
#include "solve/common/gap.h"
#include "solve/duel/duel.h"
#include "solve/duel/twin.h"
#include "solve/search/rounds.h"
#include "solve/special/bounce/bounce.h"
#include "solve/special/chance/chance.h"
#include "solve/special/group/chain.h"
#include "solve/special/group/group.h"
#include "solve/special/mana/mana.h"
#include "solve/special/priority/priority_play.h"
#include "solve/special/rising/rising.h"
#include "solve/special/single/single.h"

/* A solver gets living targets, chains no longer than the list of them, and a result with no plan
 * and the trivial bound. It may stop within `gap` of its bound. That is for the row's own answer: a
 * subproblem or a relaxation gets a gap of 0. */
typedef void solver(const struct scenario *scenario, decimal gap, struct work *work,
                    struct result *result);

/* The first target that no hit hurts, or -1. */
static int immune_target(const struct scenario *scenario) {
    decimal strongest = 0;
    for (int i = 0; i < scenario->player.skill_count; i++)
        for (int hit = 0; hit < scenario->player.skills[i].hit_count; hit++)
            strongest = wide_max(strongest, scenario->player.skills[i].hits[hit]);
    for (int i = 0; i < scenario->target_count; i++)
        if (hit_after_defence(scenario, strongest, i) == 0)
            return i;
    return -1;
}

/* The kinds in which the order of casts changes no damage, and the score is no cost. */
static void solve_fixed_hits(const struct scenario *scenario, decimal gap, struct work *work,
                             struct result *result) {
    int immune = kind_kills(scenario->kind) ? immune_target(scenario) : -1;
    if (immune >= 0)
        *result = (struct result){.obstacle = OBSTACLE_NO_DAMAGE, .target = immune};
    else if (any_chain_rises(scenario))
        rising_solve(scenario, gap, work, result);
    else if (kind_has_one_attack(scenario->kind))
        falling_solve(scenario, scenario->player.skills[0].hit_count, gap, work, result);
    else if (scenario->target_count > 1)
        group_solve(scenario, gap, work, result);
    else
        single_solve(scenario, gap, work, result);
    priority_offer(scenario, work, result);
    if (scenario->target_count == 1 && result_status(result) == STATUS_OPTIMAL)
        strong_first(work->keep, scenario, &result->plan);
}

static bool asks_cost(enum kind kind) {
    return kind_objective(kind) == OBJECTIVE_COST;
}

static bool has_chance(enum kind kind) {
    return kind_reads(kind, RULE_CHANCE);
}

static bool has_fixed_hits(enum kind kind) {
    return !asks_cost(kind) && !has_chance(kind);
}

static bool has_schedules(enum kind kind) {
    return kind_reads(kind, RULE_EFFECTS) && !has_chance(kind);
}

struct family {
    bool (*answers)(enum kind kind);
    column_mask understood;
    solver *solve;
    bool (*naive)(const struct scenario *scenario, struct work *work, decimal *answer);
};

/* The first family that answers the row's question and understands all of its columns; or NULL. */
static const struct family *family_of(const struct scenario *scenario) {
    static const struct family families[] = {
        {kind_is_two_sided, ~(column_mask)0, duel_solve, duel_naive},
        {asks_cost, COLUMNS_OF_DAMAGE | COLUMNS_OF_COST | COLUMN_BIT(COLUMN_OVERKILL), mana_solve,
         naive_answer},
        {has_fixed_hits, COLUMNS_OF_FIGHT, solve_fixed_hits, naive_answer},
        {has_chance, COLUMNS_OF_FIGHT | COLUMNS_OF_ROLLS, chance_solve, chance_naive},
        {has_schedules, ~(column_mask)0, rounds_solve, priority_score},
    };
    for (size_t i = 0; i < sizeof families / sizeof *families; i++)
        if (families[i].answers(scenario->kind) &&
            scenario_has_only(scenario, families[i].understood))
            return &families[i];
    return NULL;
}

bool solve_naive(const struct scenario *scenario, struct work *work, decimal *answer) {
    const struct family *family = family_of(scenario);
    if (scenario->opposition && scenario->targets->hp == 0) {
        *answer = kind_maximises(scenario->kind) ? DECIMAL_ONE : 0;
        return true;
    }
    return family && family->naive(scenario, work, answer);
}

static int count_living(const struct scenario *scenario) {
    int living = 0;
    for (int i = 0; i < scenario->target_count; i++)
        living += scenario->targets[i].hp > 0;
    return living;
}

static bool has_chain_past(const struct scenario *scenario, int hits) {
    for (int i = 0; i < scenario->player.skill_count; i++)
        if (scenario->player.skills[i].hit_count > hits)
            return true;
    return false;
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

/* Solves without the dead, and without the hits that nobody is left to take. */
static void solve_trimmed(const struct family *family, const struct scenario *scenario, decimal gap,
                          struct work *work, struct result *result) {
    struct scenario living = scenario_copy(work->scratch, scenario);
    int *names = ARENA_NEW(work->scratch, int, scenario->target_count);
    living.target_count = 0;
    for (int i = 0; i < scenario->target_count; i++)
        if (scenario->targets[i].hp > 0) {
            names[living.target_count] = i;
            living.targets[living.target_count++] = scenario->targets[i];
        }
    for (int i = 0; i < living.player.skill_count; i++)
        if (living.player.skills[i].hit_count > living.target_count)
            living.player.skills[i].hit_count = living.target_count;
    family->solve(&living, gap, work, result);
    result->target = names[result->target];
    if (result->has_plan && living.target_count < scenario->target_count)
        result->plan = renamed(work->keep, &result->plan, names);
}

/* Before buffs and defence. */
static decimal greatest_hit(const struct fighter *fighter, int skill) {
    decimal most = fighter->skills[skill].hits[0];
    if (!fighter->extras)
        return most;
    const struct extras *extras = &fighter->extras[skill];
    most += extras->dice.highest * DECIMAL_ONE;
    if (extras->crit > 0)
        most = wide_min(wide_mul(most, extras->crit_damage) / DECIMAL_ONE, DECIMAL_VALUE_MAX);
    return wide_max(most, extras->effect.dot);
}

/* The solvers leave out skills that can never be cast, and may then find that nothing hurts. */
static enum obstacle why_no_damage(const struct scenario *scenario, int target) {
    enum obstacle obstacle = OBSTACLE_NO_DAMAGE;
    for (int i = 0; i < scenario->player.skill_count; i++) {
        const struct skill *skill = &scenario->player.skills[i];
        decimal most = greatest_hit(&scenario->player, i);
        if (hit_after_defence(scenario, most, target) == 0)
            continue;
        if (skill->cost > scenario->player.mana)
            return OBSTACLE_POOL;
        if (skill->uses == 0)
            obstacle = OBSTACLE_USES;
    }
    return obstacle;
}

static struct result solve_in_kind(const struct scenario *scenario, decimal gap,
                                   struct work *work) {
    int living = count_living(scenario);
    decimal if_dead = kind_objective(scenario->kind) == OBJECTIVE_ODDS ? DECIMAL_ONE : 0;
    if (living == 0)
        return (struct result){.has_plan = true, .answer = if_dead, .bound = if_dead};
    const struct family *family = family_of(scenario);
    if (!family)
        return (struct result){.obstacle = OBSTACLE_NO_SOLVER};
    struct result result = {.bound = kind_maximises(scenario->kind) ? NO_LIMIT : 0};
    struct arena_mark mark = arena_mark(work->scratch);
    if (living < scenario->target_count || has_chain_past(scenario, living))
        solve_trimmed(family, scenario, gap, work, &result);
    else
        family->solve(scenario, gap, work, &result);
    arena_release(work->scratch, mark);
    if (result.obstacle == OBSTACLE_NO_DAMAGE)
        result.obstacle = why_no_damage(scenario, result.target);
    bool too_large = result.bound > DECIMAL_TOTAL_MAX || result.answer > DECIMAL_TOTAL_MAX;
    if (result.obstacle == OBSTACLE_NONE && too_large)
        result.obstacle = OBSTACLE_TOO_LARGE;
    if (result.obstacle != OBSTACLE_NONE)
        result.has_plan = false;
    result.plan = result.has_plan ? plan_fold(work->keep, &result.plan) : (struct plan){0};
    return result;
}

/* The twin leaves half of the work to the general solver, in case it proves nothing. */
static bool solve_as_twin(const struct scenario *scenario, decimal gap, struct work *work,
                          struct result *result) {
    const struct scenario *twin = twin_of(work->keep, scenario);
    if (!twin)
        return false;
    /* A gap in time says nothing of a deadline. */
    if (kind_objective(twin->kind) != kind_objective(scenario->kind))
        gap = 0;
    struct work half = *work;
    half.budget = budget_like(&work->budget, (work->budget.limit - work->budget.spent) / 2);
    *result = solve_in_kind(twin, gap, &half);
    budget_spend(&work->budget, half.budget.spent);
    return twin_translate(scenario, twin, result) || gap_accepts(gap, scenario->kind, result);
}

struct result solve_within(const struct scenario *scenario, decimal gap, struct work *work) {
    struct result of_twin = {0};
    if (kind_is_two_sided(scenario->kind) && solve_as_twin(scenario, gap, work, &of_twin))
        return of_twin;
    struct result result = solve_in_kind(scenario, gap, work);
    twin_merge(scenario, &of_twin, &result);
    return result;
}

struct result solve(const struct scenario *scenario, struct work *work) {
    return solve_within(scenario, 0, work);
}

/* With one skill, only the number of attacks counts, and the prices bound it. Most attacks are
 * taken in bulk from the fractional plan, as far as nobody dies of them, and the search finds the
 * rest. Each round leaves the search more attacks and gives it more steps. Once it has the whole
 * fight, its failures raise the bound.
 *
 * Cost: a few linear programs for the bulk, whatever the HP; then that of the search. */
#include "solve/rising/rising.h"

#include "solve/group/greedy_targeting.h"
#include "solve/group/group.h"
#include "solve/rising/branch_and_bound.h"
#include "solve/rising/repair_heuristic.h"

enum { FIRST_STEPS = 40, BULK_PASSES_MAX = 8 };

/* The share of the advice that is taken at once, as its floats are not exact. */
#define TRUST (1 - 1e-6)

/* A fight after some attacks. */
struct stage {
    struct plan plan;
    wide attacks;
    wide hp[MATCHING_MAX];
    struct dual_bound dual;
    wide needed; /* no fewer further attacks kill; NO_LIMIT if none do */
};

struct rising {
    const struct group *group;
    const struct cells *cells;
    struct work *work;
    struct lagrangian *lp;
    struct attack_search *attacks;
};

/* Sets the dual and what is needed. */
static void appraise(const struct rising *rising, struct stage *stage) {
    const struct dual_bound *dual = &stage->dual;
    lagrangian_solve(rising->lp, stage->hp, &(wide){1}, true, &stage->dual);
    if (dual->hopeless || (dual->due > 0 && dual->value[0] == 0))
        stage->needed = NO_LIMIT;
    else
        stage->needed = dual->due > 0 ? wide_div_up(dual->due, dual->value[0]) : 1;
}

/* Makes each advised attack, but `margin` times fewer. False if that is none. */
static bool follow_advice(const struct rising *rising, struct stage *stage, double margin) {
    wide before = stage->attacks;
    for (int i = 0; i < stage->dual.advice_count; i++) {
        const struct attack *attack = &stage->dual.advice[i].attack;
        double wanted = stage->dual.advice[i].times * TRUST + 1e-3 - margin;
        wide times = wanted >= 1 && wanted < 0x1p100 ? (wide)wanted : 0;
        wide dealt[MATCHING_MAX];
        for (int at = 0; at < attack->length; at++) {
            dealt[at] = rising->cells->dealt[cell_of(rising->cells, 0, at, attack->targets[at])];
            if (dealt[at] > 0)
                times = wide_min(times, wide_div(stage->hp[attack->targets[at]] - 1, dealt[at]));
        }
        for (int at = 0; at < attack->length; at++)
            stage->hp[attack->targets[at]] -= dealt[at] * times;
        attack_add(rising->group, rising->work, &stage->plan, attack, times);
        stage->attacks += times;
    }
    return stage->attacks > before;
}

static void take_bulk(const struct rising *rising, struct stage *stage, double margin,
                      struct incumbent *incumbent) {
    for (int pass = 0; pass < BULK_PASSES_MAX && follow_advice(rising, stage, margin); pass++) {
        target_rest(rising->group, rising->work, incumbent, &stage->plan,
                    rising->group->surrogate.skills[0].id);
        if (incumbent_is_optimal(incumbent))
            return;
        appraise(rising, stage);
    }
}

/* The most attacks in a plan that would beat the best. */
static wide attacks_wanted(const struct group *group, const struct incumbent *incumbent) {
    const struct single_skill *skill = &group->surrogate.skills[0];
    return incumbent->has_plan ? skill_casts_within(skill, incumbent->score - 1) : skill->uses;
}

static void record_needed(const struct group *group, struct incumbent *incumbent, wide attacks) {
    const struct single_skill *skill = &group->surrogate.skills[0];
    incumbent_tighten(incumbent, attacks > skill->uses ? NO_LIMIT : skill_span(skill, attacks));
}

/* Hunts for the rest of the fight, with ever more attacks until it finds a plan. */
static void finish(const struct rising *rising, const struct stage *stage, int64_t steps,
                   struct incumbent *incumbent) {
    const struct group *group = rising->group;
    const struct single_skill *skill = &group->surrogate.skills[0];
    wide most = attacks_wanted(group, incumbent) - stage->attacks;
    wide least =
        wide_max(stage->needed, skill_casts_within(skill, incumbent->bound) - stage->attacks);
    for (wide attacks = least; attacks <= most && budget_spend(&rising->work->budget, 100);) {
        enum reply reply = attack_search_find(rising->attacks, stage->hp, &attacks,
                                              skill_span(skill, attacks), steps);
        if (reply == REPLY_YES) {
            struct plan plan = stage->plan;
            attack_search_add_plan(rising->attacks, &plan);
            group_offer(group, rising->work, incumbent, plan);
            return;
        }
        if (reply == REPLY_NO && stage->attacks == 0)
            record_needed(group, incumbent, attacks + 1);
        attacks = wide_max(attacks + 1, wide_min(most, attacks + (attacks - least) / 2));
    }
}

void rising_search(const struct group *group, const struct cells *cells, struct work *work,
                   struct incumbent *incumbent) {
    struct rising rising = {group, cells, work, lagrangian_open(cells, work),
                            attack_search_open(group, cells, work)};
    struct stage *start = ARENA_ZERO(work->scratch, struct stage, 1);
    struct stage *stage = ARENA_NEW(work->scratch, struct stage, 1);
    for (int target = 0; target < group->size; target++)
        start->hp[target] = group_hp_units(group, target);
    appraise(&rising, start);
    record_needed(group, incumbent, start->needed);
    double margin = 0;
    for (int64_t steps = FIRST_STEPS;
         incumbent_is_open(incumbent) && steps < INT64_MAX / 4 && budget_spend(&work->budget, 1000);
         steps *= 2) {
        *stage = *start;
        take_bulk(&rising, stage, margin, incumbent);
        finish(&rising, stage, steps, incumbent);
        margin = margin * 1.5 + 0.5;
    }
}

void rising_solve(const struct scenario *scenario, struct work *work, struct result *result) {
    if (kind_has_one_attack(scenario->kind))
        repair_solve(scenario, scenario->skills[0].hit_count, work, result);
    if (status_is_proven(result_status(result)))
        return;
    struct result found = {0};
    group_solve(scenario, work, &found);
    decimal bound = wide_max(result->bound, found.bound);
    if (!result->has_plan || (found.has_plan && found.answer < result->answer))
        *result = found;
    result->bound = bound;
}

/* With one skill, only the number of attacks counts, and the prices bound it. Most attacks are
 * taken in bulk from the fractional plan, as far as nobody dies of them, and the search finds the
 * rest. Each round leaves the search more attacks and gives it more steps. Once it has the whole
 * fight, its failures raise the bound.
 *
 * Cost: a few linear programs for the bulk, whatever the HP; then that of the search. */
#include "solve/special/rising/methods.h"

#include "solve/special/group/methods.h"

/* The first round's steps, which suffice if the advice leads straight to a plan. Each round doubles
 * them. */
enum { FIRST_STEPS = 40 };

/* How often the rest of the fight is priced anew for more bulk. Each pass leaves about a millionth
 * (see TRUST), so these serve any HP. */
enum { BULK_PASSES_MAX = 8 };

/* The work counted for a round and for a search, so that even empty ones use up the budget. */
enum { ROUND_WORK = 1000, SEARCH_WORK = 100 };

/* From round to round, the repeats of each advised attack that are left to the search grow so. */
#define MARGIN_GROWTH 1.5
#define MARGIN_STEP 0.5

/* An advised number this near below a whole one counts as that. */
#define ROUNDING 1e-3

/* The share of the advice that is taken at once, as its floats are not exact. */
#define TRUST (1 - 1e-6)

/* A fight after some attacks. */
struct fight_stage {
    struct plan plan;
    wide attacks;
    wide hp[MATCHING_MAX];
    struct dual_bound dual;
    wide needed; /* no fewer further attacks kill; NO_LIMIT if none do */
};

struct bulk_search {
    const struct target_group *group;
    const struct cells *cells;
    struct work *work;
    struct attack_lp *lp;
    struct attack_search *attacks;
    struct fight_stage start, stage;
    bool appraised; /* the program for `start` has been solved to the end */
    int64_t steps;  /* this and the next: of the round in hand */
    double margin;
};

/* Prices the stage, and sets `needed`: attacks that are each worth `value` must reach `due`. */
static void appraise(const struct bulk_search *bulk, struct fight_stage *stage) {
    const struct dual_bound *dual = &stage->dual;
    lagrangian_solve(bulk->lp, stage->hp, &(wide){1}, true, &stage->dual);
    if (dual->hopeless || (dual->due > 0 && dual->value[0] == 0))
        stage->needed = NO_LIMIT;
    else if (dual->due > 0)
        stage->needed = wide_div_up(dual->due, dual->value[0]);
    else
        stage->needed = 1; /* everyone still lives */
}

/* Makes each advised attack, but `margin` times fewer, and never so often that a target dies. So
 * they are legal in any order. False if none is made. */
static bool follow_advice(const struct bulk_search *bulk, struct fight_stage *stage,
                          double margin) {
    wide before = stage->attacks;
    for (int i = 0; i < stage->dual.advice_count; i++) {
        const struct attack *attack = &stage->dual.advice[i].attack;
        double wanted = stage->dual.advice[i].times * TRUST + ROUNDING - margin;
        wide times = wanted >= 1 && wanted < 0x1p100 ? (wide)wanted : 0;
        wide dealt[MATCHING_MAX];
        for (int at = 0; at < attack->length; at++) {
            dealt[at] = bulk->cells->dealt[cell_of(bulk->cells, 0, at, attack->targets[at])];
            if (dealt[at] > 0)
                times = wide_min(times, wide_div(stage->hp[attack->targets[at]] - 1, dealt[at]));
        }
        for (int at = 0; at < attack->length; at++) {
            stage->hp[attack->targets[at]] -= dealt[at] * times;
            assert(stage->hp[attack->targets[at]] > 0);
        }
        attack_add(bulk->group, bulk->work, &stage->plan, attack, times);
        stage->attacks += times;
    }
    return stage->attacks > before;
}

static void take_bulk(const struct bulk_search *bulk, struct fight_stage *stage, double margin,
                      struct incumbent *incumbent) {
    for (int pass = 0; pass < BULK_PASSES_MAX && follow_advice(bulk, stage, margin); pass++) {
        greedy_target_rest(bulk->group, bulk->work, incumbent, &stage->plan);
        if (incumbent_is_optimal(incumbent))
            return;
        appraise(bulk, stage);
    }
}

/* The most attacks in a plan that would beat the best. */
static wide attacks_wanted(const struct target_group *group, const struct incumbent *incumbent) {
    const struct single_skill *skill = &group->surrogate.skills[0];
    return incumbent->has_plan ? skill_casts_within(skill, incumbent->score - 1) : skill->uses;
}

static void record_needed(const struct target_group *group, struct incumbent *incumbent,
                          wide attacks) {
    const struct single_skill *skill = &group->surrogate.skills[0];
    incumbent_tighten(incumbent, attacks > skill->uses ? NO_LIMIT : skill_span(skill, attacks));
}

/* Searches for the rest of the fight, with ever more attacks until it finds a plan. */
static void finish(const struct bulk_search *bulk, const struct fight_stage *stage, int64_t steps,
                   struct incumbent *incumbent) {
    const struct target_group *group = bulk->group;
    const struct single_skill *skill = &group->surrogate.skills[0];
    wide most = attacks_wanted(group, incumbent) - stage->attacks;
    wide least =
        wide_max(stage->needed, skill_casts_within(skill, incumbent->bound) - stage->attacks);
    for (wide attacks = least; attacks <= most && budget_spend(&bulk->work->budget, SEARCH_WORK);) {
        enum reply reply = attack_search_find(bulk->attacks, stage->hp, &attacks,
                                              skill_span(skill, attacks), steps);
        if (reply == REPLY_YES) {
            struct plan plan = stage->plan;
            attack_search_add_plan(bulk->attacks, &plan);
            assert(plan_casts(&plan) - stage->attacks >= stage->needed);
            group_offer(group, bulk->work, incumbent, plan);
            return;
        }
        /* After a bulk, a failure may be the fault of the bulk, and proves nothing. */
        if (reply == REPLY_NO && stage->attacks == 0)
            record_needed(group, incumbent, attacks + 1);
        attacks = wide_max(attacks + 1, wide_min(most, attacks + (attacks - least) / 2));
    }
}

struct bulk_search *bulk_search_open(const struct target_group *group, const struct cells *cells,
                                     struct work *work) {
    struct bulk_search *bulk = ARENA_ZERO(work->scratch, struct bulk_search, 1);
    bulk->group = group;
    bulk->cells = cells;
    bulk->work = work;
    bulk->lp = lagrangian_open(cells, work);
    bulk->attacks = attack_search_open(group, cells, work);
    bulk->steps = FIRST_STEPS;
    for (int target = 0; target < group->size; target++)
        bulk->start.hp[target] = group_hp_units(group, target);
    return bulk;
}

void bulk_search_run(struct bulk_search *bulk, struct incumbent *incumbent) {
    if (!bulk->appraised) {
        appraise(bulk, &bulk->start);
        record_needed(bulk->group, incumbent, bulk->start.needed);
        bulk->appraised = budget_spend(&bulk->work->budget, 0);
    }
    while (incumbent_is_open(incumbent) && budget_spend(&bulk->work->budget, ROUND_WORK)) {
        bulk->stage = bulk->start;
        take_bulk(bulk, &bulk->stage, bulk->margin, incumbent);
        finish(bulk, &bulk->stage, bulk->steps, incumbent);
        if (!budget_spend(&bulk->work->budget, 0) || bulk->steps > INT64_MAX / 4)
            return;
        bulk->steps *= 2;
        bulk->margin = bulk->margin * MARGIN_GROWTH + MARGIN_STEP;
    }
}

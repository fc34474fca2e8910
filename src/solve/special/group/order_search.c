/* The single-target solver sees how cooldowns clash, and the cutting-stock program what the hits
 * can kill. So the solver finds an order for the program's values, the program is solved again for
 * the casts of that order, and its patterns are rounded and annealed. Whoever survives that is
 * finished off greedily.
 *
 * Skills that the program mixes are worth the same for their time, so the best order may take all
 * of one and none of the other. It is then sought again, with each held near the program's count.
 */
#include "solve/special/group/methods.h"

#include "solve/special/single/single.h"

/* A longer order is not unfolded, and its targets are chosen greedily. */
enum { UNFOLDED_CASTS = 3000, UNFOLDED_CASTS_PER_TARGET = 8, SLOTS_MAX = 500000 };

/* The deadlines tried in a turn, and the starts tried of one order. Each costs a program and an
 * annealing, and the next round goes on with more effort. */
enum { DEADLINES_MAX = 3, TRIMS_MAX = 4 };

/* The shortest start that kills mostly lies just above the cut. So the first try goes only one
 * part in FIRST_TRIM_PARTS of the way up, and later ones one part in TRIM_PARTS. */
enum { FIRST_TRIM_PARTS = 16, TRIM_PARTS = 3 };

/* Parts of the effort for annealing a whole order, one that the cut rules out, and a start. */
enum { WHOLE_PARTS = 2, TOO_FEW_PARTS = 8, START_PARTS = 4 };

/* The first deadline lies at most this part of the bound above it. */
enum { STRIDE_PARTS = 8 };

/* A skill that is held near the program's count gets that count times this, plus these casts. */
#define HELD_FACTOR 1.02
#define HELD_EXTRA 1.5

struct casts {
    int *order, *counts;
    int length;
    int64_t slots;
};

static void unfold(const struct target_group *group, const struct plan *plan, struct casts *casts) {
    for (int i = 0; i < plan->length; i++)
        for (wide repeat = 0; repeat < plan->items[i].count; repeat++) {
            if (plan_is_group(&plan->items[i])) {
                unfold(group, &plan->items[i].group, casts);
                continue;
            }
            int skill = group_skill_of(group, plan->items[i].skill);
            casts->order[casts->length++] = skill;
            casts->counts[skill]++;
            casts->slots += group_chain_length(group, skill);
        }
}

static void set_length(struct casts *casts, int length) {
    while (casts->length > length)
        casts->counts[casts->order[--casts->length]]--;
    while (casts->length < length)
        casts->counts[casts->order[casts->length++]]++;
}

/* Offers a plan that begins with these casts. True if they alone kill. */
static bool play_casts(const struct order_search *search, const struct casts *casts,
                       const struct stock_solution *solution, int64_t effort) {
    struct work *work = search->work;
    struct arena_mark mark = arena_mark(work->scratch);
    struct arena_mark kept = arena_mark(work->keep);
    wide score = search->incumbent->score;
    struct targeting targeting = targeting_round(solution, casts->order, casts->length, work);
    anneal(&targeting, work, effort);
    struct plan plan;
    bool kills = targeting_plan(&targeting, work, &plan);
    /* What the budget cut short is not finished: it might beat the plan of a longer run. */
    if (kills)
        group_offer(search->group, work, search->incumbent, plan);
    else if (!budget_over(&work->budget))
        greedy_target_rest(search->group, work, search->incumbent, &plan);
    if (search->incumbent->score == score)
        arena_release(work->keep, kept);
    arena_release(work->scratch, mark);
    return kills;
}

/* Bisects for the shortest start of an order that kills, above the longest that a cut rules out. */
static void play_starts(const struct order_search *search, struct casts *casts,
                        const struct stock_solution *solution, int64_t effort) {
    int skills = search->group->surrogate.skill_count;
    int enough = casts->length;
    int too_few = 0;
    for (int trim = 0; trim < TRIMS_MAX && solution && incumbent_is_open(search->incumbent);
         trim++) {
        set_length(casts, too_few);
        while (casts->length < enough && !cut_admits(&solution->cut, casts->counts, skills))
            set_length(casts, casts->length + 1);
        too_few = (int)wide_max(too_few, casts->length - 1);
        if (enough - too_few < 2)
            return;
        set_length(casts, too_few + 1 +
                              (enough - too_few - 1) / (trim == 0 ? FIRST_TRIM_PARTS : TRIM_PARTS));
        solution = cutting_stock_solve(search->stock, casts->counts, NO_LIMIT);
        bool kills = solution && cut_admits(&solution->cut, casts->counts, skills) &&
                     play_casts(search, casts, solution, effort);
        if (kills)
            enough = casts->length;
        else
            too_few = casts->length;
    }
}

/* False if the order's casts are sure to be too few. */
static bool play_order(const struct order_search *search, const struct plan *order,
                       const double *weights, int64_t effort) {
    const struct target_group *group = search->group;
    struct work *work = search->work;
    int skills = group->surrogate.skill_count;
    wide length = plan_casts(order);
    struct casts casts = {.slots = INT64_MAX};
    if (budget_over(&work->budget) || !incumbent_is_open(search->incumbent))
        return true;
    if (search->stock && length <= UNFOLDED_CASTS + UNFOLDED_CASTS_PER_TARGET * group->size) {
        casts = (struct casts){.order = ARENA_NEW(work->scratch, int, length),
                               .counts = ARENA_ZERO(work->scratch, int, skills)};
        unfold(group, order, &casts);
    }
    if (casts.slots > SLOTS_MAX || group->size <= GREEDY_TARGETS_MAX)
        greedy_target_order(group, work, search->incumbent, order, weights);
    const struct stock_solution *solution =
        casts.slots > SLOTS_MAX ? NULL : cutting_stock_solve(search->stock, casts.counts, NO_LIMIT);
    if (!solution)
        return true;
    bool suffices = cut_admits(&solution->cut, casts.counts, skills);
    if (play_casts(search, &casts, solution, effort / (suffices ? WHOLE_PARTS : TOO_FEW_PARTS)))
        play_starts(search, &casts, solution, effort / START_PARTS);
    return suffices;
}

static struct incumbent find_order(struct work *work, const struct single *single, int64_t effort) {
    struct arena_mark mark = arena_mark(work->scratch);
    struct incumbent order = single_start(single, work);
    int64_t outer = budget_open_slice(&work->budget, effort);
    single_finish(single, work, &order);
    budget_close_slice(&work->budget, outer);
    arena_release(work->scratch, mark);
    return order;
}

void order_search_surrogate(struct order_search *search, int64_t effort) {
    struct arena_mark mark = arena_mark(search->work->scratch);
    struct incumbent order = find_order(search->work, &search->surrogate, effort);
    search->surrogate_solved = !incumbent_is_open(&order);
    incumbent_tighten(search->incumbent, order.bound);
    if (order.has_plan)
        play_order(search, &order.plan, search->weights, effort);
    arena_release(search->work->scratch, mark);
}

/* The order of most value by a deadline is a burst. If its bound is below the dues, no plan ends by
 * the deadline. */
static void try_deadline(const struct order_search *search, wide deadline, int64_t effort) {
    const struct target_group *group = search->group;
    struct work *work = search->work;
    const struct stock_solution *solution = cutting_stock_solve(search->stock, NULL, deadline);
    if (!solution || solution->cut.due == 0)
        return;
    struct single burst =
        group_surrogate(group, work->scratch, solution->cut.values, solution->cut.due);
    double *counts = ARENA_COPY(work->scratch, double, solution->casts, burst.skill_count);
    const double *weights = multipliers_weights(solution->multipliers, work->scratch);
    wide due = burst.hp;
    burst.maximises = true;
    burst.hp = NO_LIMIT;
    burst.horizon = deadline;
    struct incumbent order = find_order(work, &burst, effort);
    if (order.bound < due) {
        incumbent_tighten(search->incumbent, deadline + 1);
        return;
    }
    if (order.score >= due && play_order(search, &order.plan, weights, effort))
        return;
    for (int i = 0; i < burst.skill_count; i++) {
        double count = counts[group_skill_of(group, burst.skills[i].id)];
        burst.skills[i].uses =
            wide_min(burst.skills[i].uses, (wide)(HELD_FACTOR * count + HELD_EXTRA));
    }
    order = find_order(work, &burst, effort);
    play_order(search, &order.plan, weights, effort);
}

/* A deadline lies halfway to the incumbent, but no further than twice as far out as the last. */
void order_search_deadlines(struct order_search *search, int64_t effort) {
    const struct incumbent *incumbent = search->incumbent;
    wide failed = incumbent->bound - 1;
    wide stride = incumbent->bound / STRIDE_PARTS + 1;
    for (int i = 0; i < DEADLINES_MAX || !incumbent->has_plan; i++, stride *= 2) {
        wide deadline = failed + 1 + wide_min(stride, (incumbent->score - failed - 1) / 2);
        if (deadline >= incumbent->score || deadline > DECIMAL_VALUE_MAX ||
            !incumbent_is_open(incumbent) || !budget_spend(&search->work->budget, 0))
            return;
        struct arena_mark mark = arena_mark(search->work->scratch);
        try_deadline(search, deadline, effort);
        arena_release(search->work->scratch, mark);
        if (incumbent->score > deadline)
            failed = deadline;
        failed = wide_max(failed, incumbent->bound - 1);
    }
}

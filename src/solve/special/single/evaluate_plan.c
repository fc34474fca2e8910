/* A cast sets each clock (the end of the last cast, and when each skill is ready) to a maximum of
 * older clocks plus constants, so a run of casts is a convex function F of the clocks. Let one
 * application take x to x + d. If F(x + m*d) = x + (m+1)*d holds for m = 0, 1 and M, convexity
 * makes it hold for every m between, and M + 1 repeats can be jumped at once.
 *
 * Cost: a few passes over each group; a bisection more where its rhythm changes on the way. */
#include "solve/special/single/evaluate_plan.h"

enum {
    STEP_WORK = 10,
    CLOCK_WORK = 3,
    SETTLING_REPEATS = 12, /* a multiple of every short rhythm's period */
    TURNS_MAX = 256,       /* entries into a block to try; each costs 2 * SETTLING_REPEATS passes */
    BRIDGED_REPEATS_MAX = 500, /* past it, one wait is too small a part of the fight to avoid */
};

struct evaluator {
    const struct single *single;
    struct work *work;
    int *index_of; /* per skill of the scenario: its index in the instance */
    int now;       /* the last clock; the others are per skill */
};

static struct evaluator evaluator_new(const struct single *single, struct work *work) {
    int ids = 0;
    for (int i = 0; i < single->skill_count; i++)
        if (single->skills[i].id >= ids)
            ids = single->skills[i].id + 1;
    int *index_of = ARENA_ZERO(work->scratch, int, ids);
    for (int i = 0; i < single->skill_count; i++)
        index_of[single->skills[i].id] = i;
    return (struct evaluator){single, work, index_of, single->skill_count};
}

static wide *clocks_new(const struct evaluator *evaluator) {
    budget_spend(&evaluator->work->budget, (int64_t)CLOCK_WORK * (evaluator->now + 8));
    return ARENA_ZERO(evaluator->work->scratch, wide, evaluator->now + 1);
}

static void run_plan(const struct evaluator *evaluator, const struct plan *plan, wide *clocks);

static void run_times(const struct evaluator *evaluator, const struct plan *plan, wide times,
                      wide *clocks) {
    for (wide i = 0; i < times && !budget_over(&evaluator->work->budget); i++)
        run_plan(evaluator, plan, clocks);
}

/* The clocks `start + m * drift`, which `period` repeats of `group` may carry from m to m + 1. */
struct clock_line {
    const struct plan *group;
    wide period;
    wide *start, *drift, *trial;
};

static wide line_at(const struct clock_line *line, wide m, int clock) {
    return wide_add(line->start[clock], wide_mul(m, line->drift[clock]));
}

static bool line_holds(const struct evaluator *evaluator, const struct clock_line *line, wide m) {
    for (int i = 0; i <= evaluator->now; i++)
        line->trial[i] = line_at(line, m, i);
    run_times(evaluator, line->group, line->period, line->trial);
    budget_spend(&evaluator->work->budget, (int64_t)CLOCK_WORK * 3 * evaluator->now);
    for (int i = 0; i <= evaluator->now; i++)
        if (line->trial[i] != line_at(line, m + 1, i))
            return false;
    return true;
}

/* Whether all the clocks that moved did so together. The next repeats then only do so again. */
static bool is_even(const struct evaluator *evaluator, const wide *drift) {
    for (int i = 0; i < evaluator->now; i++)
        if (drift[i] != 0 && drift[i] != drift[evaluator->now])
            return false;
    return true;
}

/* Runs at least one period and at most `periods`, which is over 2. Returns how many. */
static wide run_line(const struct evaluator *evaluator, const struct clock_line *line, wide periods,
                     wide *clocks) {
    memcpy(line->start, clocks, (size_t)(evaluator->now + 1) * sizeof *clocks);
    run_times(evaluator, line->group, line->period, clocks);
    for (int i = 0; i <= evaluator->now; i++)
        line->drift[i] = clocks[i] - line->start[i];
    bool even = is_even(evaluator, line->drift);
    if (!even && !line_holds(evaluator, line, 1))
        return 1;
    wide holds = even || line_holds(evaluator, line, periods - 1) ? periods - 1 : 1;
    for (wide fails = periods - 1; fails - holds > 1;) {
        wide middle = holds + (fails - holds) / 2;
        if (line_holds(evaluator, line, middle))
            holds = middle;
        else
            fails = middle;
    }
    for (int i = 0; i <= evaluator->now; i++)
        clocks[i] = line_at(line, holds + 1, i);
    return holds + 1;
}

static void run_group(const struct evaluator *evaluator, const struct plan_item *item,
                      wide *clocks) {
    struct arena_mark mark = arena_mark(evaluator->work->scratch);
    struct clock_line line = {&item->group, 1, clocks_new(evaluator), clocks_new(evaluator),
                              clocks_new(evaluator)};
    run_plan(evaluator, &item->group, clocks); /* the first repeat is seldom like the rest */
    wide left = item->count - 1;
    while (left > 2 * line.period && !budget_over(&evaluator->work->budget)) {
        wide periods = run_line(evaluator, &line, wide_div(left, line.period), clocks);
        left -= periods * line.period;
        if (periods == 1)
            line.period++; /* a rhythm may take several repeats to come round */
    }
    run_times(evaluator, &item->group, left, clocks);
    arena_release(evaluator->work->scratch, mark);
}

static void run_plan(const struct evaluator *evaluator, const struct plan *plan, wide *clocks) {
    for (int i = 0; i < plan->length; i++) {
        const struct plan_item *item = &plan->items[i];
        if (plan_is_group(item)) {
            run_group(evaluator, item, clocks);
            continue;
        }
        int index = evaluator->index_of[item->skill];
        const struct single_skill *skill = &evaluator->single->skills[index];
        clocks[evaluator->now] =
            single_cast(skill, item->count, clocks[evaluator->now], &clocks[index]);
    }
    budget_spend(&evaluator->work->budget, (int64_t)STEP_WORK * plan->length);
}

static void count_casts(const struct evaluator *evaluator, const struct plan *plan, wide times,
                        wide *casts) {
    for (int i = 0; i < plan->length; i++) {
        const struct plan_item *item = &plan->items[i];
        wide repeats = wide_mul(item->count, times);
        if (plan_is_group(item)) {
            count_casts(evaluator, &item->group, repeats, casts);
        } else {
            int index = evaluator->index_of[item->skill];
            casts[index] = wide_add(casts[index], repeats);
        }
    }
    budget_spend(&evaluator->work->budget, (int64_t)STEP_WORK * plan->length);
}

/* Without `timed`, the ticks are left at 0. */
static struct evaluation evaluate(const struct evaluator *evaluator, const struct plan *plan,
                                  bool timed) {
    const struct single *single = evaluator->single;
    struct evaluation evaluation = {.casts = clocks_new(evaluator), .legal = true};
    count_casts(evaluator, plan, 1, evaluation.casts);
    for (int i = 0; i < single->skill_count; i++) {
        const struct single_skill *skill = &single->skills[i];
        evaluation.damage =
            wide_add(evaluation.damage, wide_mul(skill->damage, evaluation.casts[i]));
        evaluation.spent = wide_add(evaluation.spent, cost_total(skill->cost, evaluation.casts[i]));
        evaluation.legal = evaluation.legal && evaluation.casts[i] <= skill->uses;
    }
    wide *clocks = clocks_new(evaluator);
    if (timed)
        run_plan(evaluator, plan, clocks);
    evaluation.ticks = clocks[evaluator->now];
    evaluation.legal = evaluation.legal && evaluation.spent <= single->pool &&
                       evaluation.ticks <= single->horizon &&
                       !budget_over(&evaluator->work->budget);
    return evaluation;
}

struct evaluation evaluate_plan(const struct single *single, struct work *work,
                                const struct plan *plan) {
    struct evaluator evaluator = evaluator_new(single, work);
    return evaluate(&evaluator, plan, true);
}

/* The longest start of `plan` that is legal, ends within `ticks` and does not pass the kill. The
 * first `good` casts are known to be so. */
static struct plan cut(const struct evaluator *evaluator, const struct plan *plan, wide good,
                       wide ticks) {
    struct arena *scratch = evaluator->work->scratch;
    wide bad = wide_add(plan_casts(plan), 1);
    wide kill = 0;
    bool timed = evaluator->single->maximises || ticks != NO_LIMIT;
    while (bad - good > 1) {
        wide middle = good + (bad - good) / 2;
        struct arena_mark mark = arena_mark(scratch);
        struct plan prefix = plan_prefix(scratch, plan, middle);
        struct evaluation evaluation = evaluate(evaluator, &prefix, timed);
        arena_release(scratch, mark);
        bool allowed = evaluation.legal && evaluation.ticks <= ticks;
        bool kills = !evaluator->single->maximises && evaluation.damage >= evaluator->single->hp;
        if (allowed && kills)
            kill = middle;
        if (allowed && !kills)
            good = middle;
        else
            bad = middle;
    }
    return plan_prefix(evaluator->work->keep, plan, kill == bad ? kill : good);
}

/* Whether the waits between casts soon repeat, when `block` is played over and over. */
static bool settles(const struct evaluator *evaluator, const wide *start,
                    const struct plan *block) {
    struct arena *scratch = evaluator->work->scratch;
    struct arena_mark mark = arena_mark(scratch);
    wide *early = ARENA_COPY(scratch, wide, start, evaluator->now + 1);
    run_times(evaluator, block, SETTLING_REPEATS, early);
    wide *late = ARENA_COPY(scratch, wide, early, evaluator->now + 1);
    run_times(evaluator, block, SETTLING_REPEATS, late);
    bool same = true;
    for (int i = 0; i < evaluator->now && same; i++)
        same = late[i] == start[i] ||
               late[i] - late[evaluator->now] == early[i] - early[evaluator->now];
    arena_release(scratch, mark);
    return same;
}

/* Two cooldowns a microsecond apart can keep a block's timing adrift for a million repeats. Entered
 * at the right cast it is steady at once, which whoever follows the plan needs. */
static struct plan turn_until_steady(const struct evaluator *evaluator, const wide *start,
                                     struct plan block) {
    struct arena *keep = evaluator->work->keep;
    int length = block.length;
    struct plan_item *twice = ARENA_NEW(keep, struct plan_item, 2 * length);
    for (int i = 0; i < 2 * length; i++)
        twice[i] = block.items[i % length];
    for (int turn = 0; turn < length && turn < TURNS_MAX; turn++) {
        struct plan turned = {twice + turn, length, length};
        if (settles(evaluator, start, &turned))
            return turned;
    }
    return block;
}

/* Adds one repeat of `block` to the plan and to the clocks, without the casts that would have to
 * wait for a cooldown from before `start`. Returns whether there were any. */
static bool add_ready_casts(const struct evaluator *evaluator, struct plan *plan,
                            const struct plan *block, const wide *start, wide *clocks) {
    struct arena *keep = evaluator->work->keep;
    bool skipped = false;
    for (int i = 0; i < block->length; i++) {
        struct plan_item item = block->items[i];
        int skill = evaluator->index_of[item.skill];
        if (plan_is_group(&item)) {
            skipped |= add_ready_casts(evaluator, plan, &item.group, start, clocks);
            item.count--;
        } else if (clocks[skill] == start[skill] && start[skill] > clocks[evaluator->now]) {
            skipped = true;
            item.count = 0;
        }
        run_plan(evaluator, &(struct plan){&item, item.count > 0, 1}, clocks);
        plan_add_item(keep, plan, &item, item.count);
    }
    return skipped;
}

struct plan extend_with_block(const struct single *single, struct work *work,
                              const struct plan *plan, struct plan block, wide ticks) {
    if (block.length == 0)
        return *plan;
    struct arena_mark mark = arena_mark(work->scratch);
    struct evaluator evaluator = evaluator_new(single, work);
    struct evaluation once = evaluate(&evaluator, &block, false);
    wide repeats = wide_div(single->hp, wide_max(1, once.damage));
    if (single->maximises) {
        wide spacing = 1;
        for (int i = 0; i < single->skill_count; i++)
            spacing = wide_max(spacing, wide_mul(once.casts[i], single->skills[i].cooldown));
        repeats = wide_div(single->horizon, spacing);
    }
    struct plan endless = {0};
    plan_add_group(work->scratch, &endless, *plan, 1);
    wide *start = clocks_new(&evaluator);
    run_plan(&evaluator, plan, start);
    block = turn_until_steady(&evaluator, start, block);
    /* A wait for a long cooldown matters only in a fight that is not far longer. */
    struct plan bridge = {0};
    if (repeats < BRIDGED_REPEATS_MAX &&
        add_ready_casts(&evaluator, &bridge, &block, start,
                        ARENA_COPY(work->scratch, wide, start, evaluator.now + 1)))
        plan_add_group(work->scratch, &endless, bridge, 1);
    plan_add_group(work->scratch, &endless, block, repeats + 2);
    struct plan extended = cut(&evaluator, &endless, plan_casts(plan), ticks);
    arena_release(work->scratch, mark);
    return extended;
}

void evaluate_and_offer(const struct single *single, struct work *work, struct incumbent *incumbent,
                        const struct plan *plan) {
    struct arena_mark mark = arena_mark(work->scratch);
    struct evaluator evaluator = evaluator_new(single, work);
    wide casts = plan_casts(plan);
    struct plan shorter = plan_prefix(work->scratch, plan, casts - 1);
    bool overshoots =
        !single->maximises && evaluate(&evaluator, &shorter, false).damage >= single->hp;
    struct plan offer = overshoots ? cut(&evaluator, plan, 0, NO_LIMIT) : *plan;
    struct evaluation evaluation = evaluate(&evaluator, &offer, true);
    if (evaluation.legal && (single->maximises || evaluation.damage >= single->hp))
        incumbent_offer(incumbent, offer, single->maximises ? evaluation.damage : evaluation.ticks);
    arena_release(work->scratch, mark);
}

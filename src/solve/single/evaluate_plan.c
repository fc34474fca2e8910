/* A cast sets each clock (the end of the last cast, and when each move is ready) to a maximum of
 * older clocks plus constants, so a run of casts is a convex function F of the clocks. Let one
 * application take x to x + d. If F(x + m*d) = x + (m+1)*d holds for m = 0, 1 and M, convexity
 * makes it hold for every m between, and M + 1 repeats can be jumped at once.
 *
 * Cost: a few passes over each group; a bisection more where its rhythm changes on the way. */
#include "solve/single/evaluate_plan.h"

enum {
    STEP_WORK = 10,
    CLOCK_WORK = 3,
    SETTLING_REPEATS = 12, /* a multiple of every short rhythm's period */
    TURNS_MAX = 256,
    BRIDGED_REPEATS_MAX = 500,
};

struct meter {
    const struct duel *duel;
    struct work *work;
    int *move_of; /* per skill */
    int now;      /* the last clock; the others are per move */
};

static struct meter meter_new(const struct duel *duel, struct work *work) {
    int skills = 0;
    for (int i = 0; i < duel->move_count; i++)
        if (duel->moves[i].skill >= skills)
            skills = duel->moves[i].skill + 1;
    int *move_of = ARENA_ZERO(work->scratch, int, skills);
    for (int i = 0; i < duel->move_count; i++)
        move_of[duel->moves[i].skill] = i;
    return (struct meter){duel, work, move_of, duel->move_count};
}

static wide *clocks_new(const struct meter *meter) {
    budget_spend(&meter->work->budget, (int64_t)CLOCK_WORK * (meter->now + 8));
    return ARENA_ZERO(meter->work->scratch, wide, meter->now + 1);
}

static void run_plan(const struct meter *meter, const struct plan *plan, wide *clocks);

static void run_times(const struct meter *meter, const struct plan *plan, wide times,
                      wide *clocks) {
    for (wide i = 0; i < times && !budget_over(&meter->work->budget); i++)
        run_plan(meter, plan, clocks);
}

/* The clocks start + m * drift, which `period` repeats of `group` may carry from m to m + 1. */
struct line {
    const struct plan *group;
    wide period;
    wide *start, *drift, *trial;
};

static wide line_at(const struct line *line, wide m, int clock) {
    return wide_add(line->start[clock], wide_mul(m, line->drift[clock]));
}

static bool line_holds(const struct meter *meter, const struct line *line, wide m) {
    for (int i = 0; i <= meter->now; i++)
        line->trial[i] = line_at(line, m, i);
    run_times(meter, line->group, line->period, line->trial);
    budget_spend(&meter->work->budget, (int64_t)CLOCK_WORK * 3 * meter->now);
    for (int i = 0; i <= meter->now; i++)
        if (line->trial[i] != line_at(line, m + 1, i))
            return false;
    return true;
}

/* Whether all the clocks that moved did so together. The next repeats then only do so again. */
static bool is_even(const struct meter *meter, const wide *drift) {
    for (int i = 0; i < meter->now; i++)
        if (drift[i] != 0 && drift[i] != drift[meter->now])
            return false;
    return true;
}

/* Runs at least one period and at most `periods`, which is over 2. Returns how many. */
static wide run_line(const struct meter *meter, const struct line *line, wide periods,
                     wide *clocks) {
    memcpy(line->start, clocks, (size_t)(meter->now + 1) * sizeof *clocks);
    run_times(meter, line->group, line->period, clocks);
    for (int i = 0; i <= meter->now; i++)
        line->drift[i] = clocks[i] - line->start[i];
    bool even = is_even(meter, line->drift);
    if (!even && !line_holds(meter, line, 1))
        return 1;
    wide holds = even || line_holds(meter, line, periods - 1) ? periods - 1 : 1;
    for (wide fails = periods - 1; fails - holds > 1;) {
        wide middle = holds + (fails - holds) / 2;
        *(line_holds(meter, line, middle) ? &holds : &fails) = middle;
    }
    for (int i = 0; i <= meter->now; i++)
        clocks[i] = line_at(line, holds + 1, i);
    return holds + 1;
}

static void run_group(const struct meter *meter, const struct plan_item *item, wide *clocks) {
    struct arena_mark mark = arena_mark(meter->work->scratch);
    struct line line = {&item->group, 1, clocks_new(meter), clocks_new(meter), clocks_new(meter)};
    run_plan(meter, &item->group, clocks); /* the first repeat is seldom like the rest */
    wide left = item->count - 1;
    while (left > 2 * line.period && !budget_over(&meter->work->budget)) {
        wide periods = run_line(meter, &line, wide_div(left, line.period), clocks);
        left -= periods * line.period;
        line.period += periods == 1; /* a rhythm may take several repeats to come round */
    }
    run_times(meter, &item->group, left, clocks);
    arena_release(meter->work->scratch, mark);
}

static void run_plan(const struct meter *meter, const struct plan *plan, wide *clocks) {
    for (int i = 0; i < plan->length; i++) {
        const struct plan_item *item = &plan->items[i];
        if (plan_is_group(item)) {
            run_group(meter, item, clocks);
            continue;
        }
        int index = meter->move_of[item->skill];
        const struct move *move = &meter->duel->moves[index];
        wide last_start = wide_add(wide_max(clocks[meter->now], clocks[index]),
                                   wide_mul(move->cooldown, item->count - 1));
        clocks[index] = wide_add(last_start, move->cooldown);
        clocks[meter->now] = wide_add(last_start, move->cast);
    }
    budget_spend(&meter->work->budget, (int64_t)STEP_WORK * plan->length);
}

static void count_casts(const struct meter *meter, const struct plan *plan, wide times,
                        wide *casts) {
    for (int i = 0; i < plan->length; i++) {
        const struct plan_item *item = &plan->items[i];
        wide repeats = wide_mul(item->count, times);
        if (plan_is_group(item)) {
            count_casts(meter, &item->group, repeats, casts);
        } else {
            int index = meter->move_of[item->skill];
            casts[index] = wide_add(casts[index], repeats);
        }
    }
    budget_spend(&meter->work->budget, (int64_t)STEP_WORK * plan->length);
}

/* Without `timed`, the ticks are left at 0. */
static struct measure measure_with(const struct meter *meter, const struct plan *plan, bool timed) {
    const struct duel *duel = meter->duel;
    struct measure measure = {.casts = clocks_new(meter), .legal = true};
    count_casts(meter, plan, 1, measure.casts);
    for (int i = 0; i < duel->move_count; i++) {
        const struct move *move = &duel->moves[i];
        measure.damage = wide_add(measure.damage, wide_mul(move->damage, measure.casts[i]));
        measure.spent = wide_add(measure.spent, price_total(move->price, measure.casts[i]));
        measure.legal = measure.legal && measure.casts[i] <= move->uses;
    }
    wide *clocks = clocks_new(meter);
    if (timed)
        run_plan(meter, plan, clocks);
    measure.ticks = clocks[meter->now];
    measure.legal = measure.legal && measure.spent <= duel->pool &&
                    measure.ticks <= duel->horizon && !budget_over(&meter->work->budget);
    return measure;
}

struct measure measure_plan(const struct duel *duel, struct work *work, const struct plan *plan) {
    struct meter meter = meter_new(duel, work);
    return measure_with(&meter, plan, true);
}

/* The longest start of `plan` that is legal, ends within `ticks` and does not pass the kill. The
 * first `good` casts are known to be so. */
static struct plan cut(const struct meter *meter, const struct plan *plan, wide good, wide ticks) {
    struct arena *scratch = meter->work->scratch;
    wide bad = wide_add(plan_casts(plan), 1);
    wide kill = 0;
    bool timed = meter->duel->burst || ticks != NO_LIMIT;
    while (bad - good > 1) {
        wide middle = good + (bad - good) / 2;
        struct arena_mark mark = arena_mark(scratch);
        struct plan prefix = plan_prefix(scratch, plan, middle);
        struct measure measure = measure_with(meter, &prefix, timed);
        arena_release(scratch, mark);
        bool allowed = measure.legal && measure.ticks <= ticks;
        bool kills = !meter->duel->burst && measure.damage >= meter->duel->hp;
        kill = allowed && kills ? middle : kill;
        *(allowed && !kills ? &good : &bad) = middle;
    }
    return plan_prefix(meter->work->keep, plan, kill == bad ? kill : good);
}

/* Whether the waits between casts soon repeat, when `block` is played over and over. */
static bool settles(const struct meter *meter, const wide *start, const struct plan *block) {
    struct arena *scratch = meter->work->scratch;
    struct arena_mark mark = arena_mark(scratch);
    wide *early = ARENA_COPY(scratch, wide, start, meter->now + 1);
    run_times(meter, block, SETTLING_REPEATS, early);
    wide *late = ARENA_COPY(scratch, wide, early, meter->now + 1);
    run_times(meter, block, SETTLING_REPEATS, late);
    bool same = true;
    for (int i = 0; i < meter->now && same; i++)
        same = late[i] == start[i] || late[i] - late[meter->now] == early[i] - early[meter->now];
    arena_release(scratch, mark);
    return same;
}

/* Two cooldowns a microsecond apart can keep a block's timing adrift for a million repeats. Entered
 * at the right cast it is steady at once, which whoever follows the plan needs. */
static struct plan turn_until_steady(const struct meter *meter, const wide *start,
                                     struct plan block) {
    struct arena *keep = meter->work->keep;
    int length = block.length;
    struct plan_item *twice = ARENA_NEW(keep, struct plan_item, 2 * length);
    for (int i = 0; i < 2 * length; i++)
        twice[i] = block.items[i % length];
    for (int turn = 0; turn < length && turn < TURNS_MAX; turn++) {
        struct plan turned = {twice + turn, length, length};
        if (settles(meter, start, &turned))
            return turned;
    }
    return block;
}

/* Adds one repeat of `block` to the plan and to the clocks, without the casts that would have to
 * wait for a cooldown from before `start`. Returns whether there were any. */
static bool add_ready_casts(const struct meter *meter, struct plan *plan, const struct plan *block,
                            const wide *start, wide *clocks) {
    struct arena *keep = meter->work->keep;
    bool skipped = false;
    for (int i = 0; i < block->length; i++) {
        struct plan_item item = block->items[i];
        int move = meter->move_of[item.skill];
        if (plan_is_group(&item)) {
            skipped |= add_ready_casts(meter, plan, &item.group, start, clocks);
            item.count--;
        } else if (clocks[move] == start[move] && start[move] > clocks[meter->now]) {
            skipped = true;
            item.count = 0;
        }
        run_plan(meter, &(struct plan){&item, item.count > 0, 1}, clocks);
        plan_add_item(keep, plan, &item, item.count);
    }
    return skipped;
}

struct plan measure_extend(const struct duel *duel, struct work *work, const struct plan *plan,
                           struct plan block, wide ticks) {
    if (block.length == 0)
        return *plan;
    struct arena_mark mark = arena_mark(work->scratch);
    struct meter meter = meter_new(duel, work);
    struct measure once = measure_with(&meter, &block, false);
    wide repeats = wide_div(duel->hp, wide_max(1, once.damage));
    if (duel->burst) {
        wide spacing = 1;
        for (int i = 0; i < duel->move_count; i++)
            spacing = wide_max(spacing, wide_mul(once.casts[i], duel->moves[i].cooldown));
        repeats = wide_div(duel->horizon, spacing);
    }
    struct plan endless = {0};
    plan_add_group(work->scratch, &endless, *plan, 1);
    wide *start = clocks_new(&meter);
    run_plan(&meter, plan, start);
    block = turn_until_steady(&meter, start, block);
    /* A wait for a long cooldown matters only in a fight that is not far longer. */
    struct plan bridge = {0};
    if (repeats < BRIDGED_REPEATS_MAX &&
        add_ready_casts(&meter, &bridge, &block, start,
                        ARENA_COPY(work->scratch, wide, start, meter.now + 1)))
        plan_add_group(work->scratch, &endless, bridge, 1);
    plan_add_group(work->scratch, &endless, block, repeats + 2);
    struct plan extended = cut(&meter, &endless, plan_casts(plan), ticks);
    arena_release(work->scratch, mark);
    return extended;
}

void measure_offer(const struct duel *duel, struct work *work, struct best *best,
                   const struct plan *plan) {
    struct arena_mark mark = arena_mark(work->scratch);
    struct meter meter = meter_new(duel, work);
    wide casts = plan_casts(plan);
    struct plan shorter = plan_prefix(work->scratch, plan, casts - 1);
    bool overshoots = !duel->burst && measure_with(&meter, &shorter, false).damage >= duel->hp;
    struct plan offer = overshoots ? cut(&meter, plan, 0, NO_LIMIT) : *plan;
    struct measure measure = measure_with(&meter, &offer, true);
    if (measure.legal && (duel->burst || measure.damage >= duel->hp))
        duel_offer(duel, best, offer, duel->burst ? measure.damage : measure.ticks);
    arena_release(work->scratch, mark);
}

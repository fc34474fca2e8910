/* The state of a fight is a few clocks: when the last cast ended, and when each skill is ready.
 * A cast sets each clock to a maximum of older clocks plus constants, so any run of casts is a
 * matrix in (max, +) algebra. A group that repeats often is raised to its power by squaring, which
 * is exact however long the fight takes to settle into a rhythm. With too many clocks for that, the
 * group is played until its waits repeat.
 *
 * Cost: one operation a step, and clocks^3 * log(repeats) for such a group. */
#include "rules/timing.h"

/* A clock that does not depend on another. Real entries are never negative. */
#define UNRELATED ((decimal)-1)

/* The most operations on one plan, and the most clocks in a matrix. */
enum { WORK_MAX = 400000000, MATRIX_CLOCKS_MAX = 100 };
enum { FEW_REPEATS = 8 };

struct timer {
    struct arena *arena;
    const struct scenario *scenario;
    int *clock_of; /* per skill: its clock, or 0 if it never has to wait */
    int clocks;    /* clock 0 is the end of the last cast */
    wide work;
};

/* Row i gives clock i, from each of `width` earlier clocks. The fight's state has width 1. */
struct matrix {
    decimal *cells;
    int width;
};

static decimal *row_of(struct matrix matrix, int clock) {
    return matrix.cells + (size_t)clock * (size_t)matrix.width;
}

static void add_clocks(struct timer *timer, const struct plan *plan) {
    for (int i = 0; i < plan->length; i++) {
        const struct plan_item *item = &plan->items[i];
        const struct skill *skill = &timer->scenario->player.skills[item->skill];
        if (plan_is_group(item))
            add_clocks(timer, &item->group);
        else if (skill->cooldown > skill->cast && timer->clock_of[item->skill] == 0)
            timer->clock_of[item->skill] = timer->clocks++;
    }
}

static void apply_step(struct timer *timer, const struct plan_item *step, struct matrix state) {
    const struct skill *skill = &timer->scenario->player.skills[step->skill];
    decimal until_last = wide_mul(wide_max(skill->cooldown, skill->cast), step->count - 1);
    decimal *now = row_of(state, 0);
    decimal *ready = row_of(state, timer->clock_of[step->skill]);
    for (int i = 0; i < state.width; i++) {
        decimal start = wide_max(now[i], ready[i]);
        if (start == UNRELATED)
            continue;
        start = wide_add(start, until_last);
        ready[i] = wide_add(start, skill->cooldown);
        now[i] = wide_add(start, skill->cast);
    }
    timer->work += state.width;
}

/* Replaces `state` by `after` applied to it. The two may be the same matrix. */
static void apply_matrix(struct timer *timer, struct matrix after, struct matrix state) {
    struct arena_mark mark = arena_mark(timer->arena);
    int cells = timer->clocks * state.width;
    struct matrix product = {ARENA_NEW(timer->arena, decimal, cells), state.width};
    for (int i = 0; i < cells; i++)
        product.cells[i] = UNRELATED;
    for (int clock = 0; clock < timer->clocks; clock++) {
        decimal *to = row_of(product, clock);
        for (int earlier = 0; earlier < timer->clocks; earlier++) {
            decimal delay = row_of(after, clock)[earlier];
            const decimal *from = row_of(state, earlier);
            for (int i = 0; i < state.width && delay != UNRELATED; i++)
                if (from[i] != UNRELATED)
                    to[i] = wide_max(to[i], wide_add(from[i], delay));
            timer->work += delay == UNRELATED ? 1 : state.width;
        }
    }
    memcpy(state.cells, product.cells, (size_t)cells * sizeof(decimal));
    arena_release(timer->arena, mark);
}

static void apply_plan(struct timer *timer, const struct plan *plan, struct matrix state);

static void apply_by_squaring(struct timer *timer, const struct plan_item *item,
                              struct matrix state) {
    struct arena_mark mark = arena_mark(timer->arena);
    int clocks = timer->clocks;
    struct matrix power = {ARENA_NEW(timer->arena, decimal, (clocks * clocks)), clocks};
    for (int i = 0; i < clocks * clocks; i++)
        power.cells[i] = i % (clocks + 1) == 0 ? 0 : UNRELATED;
    apply_plan(timer, &item->group, power);
    for (wide left = item->count; left > 0 && timer->work <= WORK_MAX; left /= 2) {
        if (left % 2)
            apply_matrix(timer, power, state);
        if (left > 1)
            apply_matrix(timer, power, power);
    }
    arena_release(timer->arena, mark);
}

/* Whether the waits are as they were at an earlier state of the fight. */
static bool has_same_waits(const struct timer *timer, const decimal *now, const decimal *then) {
    for (int clock = 1; clock < timer->clocks; clock++)
        if (wide_max(now[clock] - now[0], 0) != wide_max(then[clock] - then[0], 0))
            return false;
    return true;
}

/* Plays the fight's own state, and skips ahead once its waits repeat (Brent, 1980). */
static void apply_until_rhythm(struct timer *timer, const struct plan_item *item,
                               struct matrix state) {
    struct arena_mark mark = arena_mark(timer->arena);
    decimal *then = ARENA_COPY(timer->arena, decimal, state.cells, timer->clocks);
    for (wide done = 1, marked = 0; done <= item->count && timer->work <= WORK_MAX; done++) {
        apply_plan(timer, &item->group, state);
        timer->work += timer->clocks;
        if (has_same_waits(timer, state.cells, then)) {
            wide laps = (item->count - done) / (done - marked);
            decimal skipped = wide_mul(state.cells[0] - then[0], laps);
            for (int clock = 0; clock < timer->clocks; clock++)
                state.cells[clock] = wide_add(state.cells[clock], skipped);
            done += laps * (done - marked);
        } else if (done > 2 * marked) {
            memcpy(then, state.cells, (size_t)timer->clocks * sizeof *then);
            marked = done;
        }
    }
    arena_release(timer->arena, mark);
}

static void apply_group(struct timer *timer, const struct plan_item *item, struct matrix state) {
    wide clocks = timer->clocks;
    wide by_hand = wide_mul(wide_mul(plan_casts(&item->group), item->count), state.width);
    if (state.width == 1 && clocks > MATRIX_CLOCKS_MAX && item->count > FEW_REPEATS) {
        apply_until_rhythm(timer, item, state);
        return;
    }
    if (clocks <= MATRIX_CLOCKS_MAX && by_hand > 8 * clocks * clocks * clocks) {
        apply_by_squaring(timer, item, state);
        return;
    }
    for (wide i = 0; i < item->count && timer->work <= WORK_MAX; i++)
        apply_plan(timer, &item->group, state);
}

static void apply_plan(struct timer *timer, const struct plan *plan, struct matrix state) {
    for (int i = 0; i < plan->length && timer->work <= WORK_MAX; i++) {
        if (plan_is_group(&plan->items[i]))
            apply_group(timer, &plan->items[i], state);
        else
            apply_step(timer, &plan->items[i], state);
    }
}

bool timing_length(struct arena *arena, const struct scenario *scenario, const struct plan *plan,
                   decimal *length) {
    struct timer timer = {.arena = arena,
                          .scenario = scenario,
                          .clock_of = ARENA_ZERO(arena, int, scenario->player.skill_count),
                          .clocks = 1};
    add_clocks(&timer, plan);
    struct matrix state = {ARENA_ZERO(arena, decimal, timer.clocks), 1};
    apply_plan(&timer, plan, state);
    *length = state.cells[0];
    return timer.work <= WORK_MAX;
}

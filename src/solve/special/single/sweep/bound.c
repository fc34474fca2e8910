/* The sweep bound. The joint skills are those whose cooldowns the table of line.c keeps exactly.
 * Each one tightens the bound, and multiplies the states by ten or more. Labelling has room for
 * about three, and a sweep for four or five.
 *
 * A trial is one sweep with one more skill, and shows what that skill takes off the bound.
 * 1. Take the most urgent skills, as long as their table is tiny.
 * 2. Tune the prices, try each other skill, and take the one that gains most for its states.
 *    These skills are the core.
 * 3. Tune and try again, and take skills in that order for as long as they fit.
 * 4. Tune on the first few, and sweep once with all.
 *
 * Any prices give a true bound, and one more joint skill never weakens it. A fight that starts
 * late is a fight with an earlier horizon, so one sweep bounds every earlier horizon too. A kill
 * needs more time than any horizon whose bound is below the HP.
 *
 * Cost: a few hundred sweeps of small lines, and one of a large one. */
#include "solve/special/single/methods.h"
#include "solve/special/single/sweep/line.h"

#include <math.h>

enum {
    /* The most states, as one part in so many of the last sweep's: of the skills that are taken
     * for their urgency, of the core that one more makes of them, and of a trial with the core. */
    URGENT_PARTS = 4000,
    CORE_PARTS = 300,
    TRIAL_PARTS = 25,
    /* Subgradient steps: with no joint skill, before each set of trials, and at the end. */
    LONE_STEPS = 30,
    CORE_STEPS = 50,
    STEPS_MIN = 30, /* fewer disturb the prices more than they mend them */
    STEPS_MAX = 80,
    FIRST_AIM_PARTS = 8, /* the first horizon is one part in so many from the bound to the plan */
};

/* The largest share of the effort that the last sweep may take. */
#define LAST_SWEEP_SHARE 0.8

/* Skills take more off the bound together, and after tuning, than the sum of their trials. */
#define JOINT_GAIN 1.8

struct sweeper {
    struct work *work;
    struct incumbent *incumbent;
    struct state_space space;
    struct time_grid grid;
    int64_t *profits; /* of the last sweep */
    /* The joint skills in the order of their choice: sets[i] has the first i. */
    struct joint_set sets[JOINT_SKILLS_MAX + 1];
    int chosen;
    double merits[SPACE_SKILLS_MAX]; /* what each skill seems to be worth as the next */
    int64_t gains[SPACE_SKILLS_MAX]; /* the profit that it took off the bound, if it was tried */
    int64_t damage_before_trials;
};

static int64_t damage_from(const struct sweeper *sweeper, int cell) {
    const struct time_grid *grid = &sweeper->grid;
    return (sweeper->profits[cell] + grid_credit(grid, cell * grid->cell_ticks, space_start)) /
           grid->scale;
}

/* A late start stands for an earlier horizon. */
static void record_bound(const struct sweeper *sweeper) {
    const struct time_grid *grid = &sweeper->grid;
    const struct single *single = sweeper->space.single;
    if (single->maximises) {
        incumbent_tighten(sweeper->incumbent, damage_from(sweeper, 0));
        return;
    }
    for (int cell = 0; cell <= grid->cells; cell++) {
        wide ticks = grid->horizon - cell * grid->cell_ticks;
        if (ticks < sweeper->incumbent->bound)
            return;
        if (damage_from(sweeper, cell) < single->hp)
            incumbent_tighten(sweeper->incumbent, ticks + 1);
    }
}

/* Sweeps once, and again after each of `steps` subgradient steps. False if a limit is reached, or
 * no more is needed. */
static bool sweep(struct sweeper *sweeper, const struct joint_set *set, int steps) {
    struct time_grid *grid = &sweeper->grid;
    struct work *work = sweeper->work;
    struct arena_mark mark = arena_mark(work->scratch);
    struct line line;
    bool going = line_open(&line, grid, set, steps > 0, work);
    for (int step = 0; going && step <= steps; step++) {
        going = line_sweep(&line, &work->budget, sweeper->profits);
        if (going)
            record_bound(sweeper);
        going = going && incumbent_needs_work(sweeper->incumbent);
        if (going && step < steps)
            grid_adjust(grid, work, damage_from(sweeper, 0) * grid->scale, (double)step / steps);
    }
    arena_release(work->scratch, mark);
    return going;
}

/* The chosen skills and one more. False if it cannot be added, or makes too many states. */
static bool with_skill(const struct sweeper *sweeper, int skill, int64_t states_max,
                       struct joint_set *set) {
    *set = sweeper->sets[sweeper->chosen];
    return joint_set_add(set, &sweeper->grid, skill, states_max, &sweeper->work->budget);
}

/* Chooses up to `more` skills that fit, the highest merit first. */
static void choose_skills(struct sweeper *sweeper, int more, int64_t states_max) {
    int wanted = sweeper->chosen + more;
    bool tried[SPACE_SKILLS_MAX] = {0};
    for (int round = 0; round < sweeper->space.count && sweeper->chosen < wanted; round++) {
        int pick = -1;
        for (int i = 0; i < sweeper->space.count; i++)
            if (!tried[i] && (pick < 0 || sweeper->merits[i] > sweeper->merits[pick]))
                pick = i;
        tried[pick] = true;
        struct joint_set set;
        if (with_skill(sweeper, pick, states_max, &set))
            sweeper->sets[++sweeper->chosen] = set;
    }
}

/* Tunes on the chosen skills, and tries each other skill with them. Its merit is what it takes off
 * the bound, for the states that it makes. Those too large to try come last, the shortest cooldown
 * first. False as for a sweep. */
static bool run_trials(struct sweeper *sweeper, int64_t states_max) {
    if (!sweep(sweeper, &sweeper->sets[sweeper->chosen], CORE_STEPS))
        return false;
    sweeper->damage_before_trials = damage_from(sweeper, 0);
    int64_t before = sweeper->profits[0];
    for (int i = 0; i < sweeper->space.count; i++) {
        struct joint_set set;
        sweeper->merits[i] = -sweeper->grid.skills[i].cooldown;
        sweeper->gains[i] = 0;
        if (!with_skill(sweeper, i, states_max, &set))
            continue;
        if (!sweep(sweeper, &set, 0))
            return false;
        sweeper->gains[i] = before - sweeper->profits[0];
        sweeper->merits[i] = (double)sweeper->gains[i] / sqrt(set.states);
    }
    return true;
}

/* Prices suit one horizon, and prove nothing beyond it. So a kill is aimed at the latest that the
 * chosen skills seem able to rule out. */
static void aim_again(struct sweeper *sweeper) {
    struct time_grid *grid = &sweeper->grid;
    const struct incumbent *incumbent = sweeper->incumbent;
    const struct joint_set *all = &sweeper->sets[sweeper->chosen];
    double expected = (double)sweeper->damage_before_trials;
    for (int i = 0; i < all->count; i++)
        expected -= JOINT_GAIN * (double)sweeper->gains[all->skills[i]] / (double)grid->scale;
    double share = (double)sweeper->space.single->hp / fmax(expected, 1);
    wide horizon = (wide)fmin((double)grid->horizon * share + 1, (double)incumbent->score);
    grid_aim(grid, (int64_t)wide_min(wide_max(horizon, incumbent->bound), incumbent->score - 1));
}

/* Urgency is only a guess, and a skill that gains nothing still multiplies the states. So it picks
 * very few, and trials pick the last skill of the core and all the rest. False as for a sweep. */
static bool choose_by_trial(struct sweeper *sweeper, int64_t states_max) {
    for (int i = 0; i < sweeper->space.count; i++)
        sweeper->merits[i] = sweeper->grid.skills[i].urgency;
    choose_skills(sweeper, JOINT_SKILLS_MAX, states_max / URGENT_PARTS);
    if (!sweep(sweeper, &sweeper->sets[0], LONE_STEPS) ||
        !run_trials(sweeper, states_max / CORE_PARTS))
        return false;
    choose_skills(sweeper, 1, states_max / CORE_PARTS);
    if (!run_trials(sweeper, states_max / TRIAL_PARTS))
        return false;
    choose_skills(sweeper, JOINT_SKILLS_MAX, states_max);
    if (!sweeper->space.single->maximises)
        aim_again(sweeper);
    return true;
}

/* Tunes on as many of the chosen skills as the last sweep leaves work for. */
static void tune_and_sweep(struct sweeper *sweeper, int64_t effort) {
    const struct time_grid *grid = &sweeper->grid;
    const struct joint_set *all = &sweeper->sets[sweeper->chosen];
    int64_t spare = (int64_t)wide_max(0, line_states_within(grid, effort, false) - all->states);
    wide states_max = wide_min(spare / STEPS_MIN, line_states_within(grid, effort, true));
    const struct joint_set *tuned = all;
    while (tuned->count > 0 && tuned->states > states_max)
        tuned--;
    if (sweep(sweeper, tuned, (int)wide_min(spare / tuned->states, STEPS_MAX)) && tuned != all)
        sweep(sweeper, all, 0);
}

static void run(struct sweeper *sweeper, int64_t effort) {
    struct time_grid *grid = &sweeper->grid;
    const struct budget *budget = &sweeper->work->budget;
    int64_t end = budget->spent + effort;
    sweeper->profits = ARENA_NEW(sweeper->work->scratch, int64_t, grid->cells + 1);
    sweeper->sets[0].states = 1;
    if (!sweeper->space.single->maximises) {
        int64_t bound = (int64_t)sweeper->incumbent->bound;
        grid_aim(grid, bound + (grid->horizon - bound) / FIRST_AIM_PARTS);
    }
    int64_t last_sweep = (int64_t)(LAST_SWEEP_SHARE * (double)effort);
    if (choose_by_trial(sweeper, line_states_within(grid, last_sweep, false)))
        tune_and_sweep(sweeper, end - budget->spent);
}

bool sweep_bound(const struct single *single, struct work *work, struct incumbent *incumbent,
                 int64_t effort) {
    if (!incumbent_is_open(incumbent) || (!single->maximises && !incumbent->has_plan))
        return false;
    struct arena_mark mark = arena_mark(work->scratch);
    struct sweeper *sweeper = ARENA_ZERO(work->scratch, struct sweeper, 1);
    sweeper->work = work;
    sweeper->incumbent = incumbent;
    wide horizon = single->maximises ? single->horizon : incumbent->score - 1;
    bool suits = space_open(&sweeper->space, single, horizon) &&
                 grid_open(&sweeper->grid, &sweeper->space, work, horizon);
    if (suits)
        run(sweeper, effort);
    arena_release(work->scratch, mark);
    return suits;
}

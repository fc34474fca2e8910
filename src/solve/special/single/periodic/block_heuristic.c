/* Plans a fight that is too long to plan whole, in phases. A phase repeats a block until the
 * fight ends or a limit forbids its next cast. The rest is then planned as a fight of its own. A
 * block spends the pool only about as fast as it should, so with a pool a phase stops early, and
 * the later ones make up for it.
 *
 * To find a block, labelling plays a miniature of the fight: a burst of a few hundred casts,
 * with its share of the pool and the uses. The run of those casts that is best to repeat is
 * taken. Skills too slow to recur in the miniature are wrapped around that run, in nested
 * groups.
 *
 * All of it is a guess in floating point, and proves nothing. The plan is measured exactly.
 *
 * Cost: a search for a block in each phase; it does not grow with the length of the fight. */
#include "solve/special/single/count_bound.h"
#include "solve/special/single/evaluate_plan.h"
#include "solve/special/single/labelling/search.h"
#include "solve/special/single/lp_bound.h"
#include "solve/special/single/methods.h"

#include <stdlib.h>

enum {
    WINDOW_CASTS_MIN = 150, /* of the miniature: enough to settle into a rhythm */
    WINDOW_CASTS_MAX = 600, /* and few enough for labelling */
    WINDOW_INTERVALS = 8,   /* between those, how often its slowest skill should come round */
    RUN_CASTS_MAX = 300,    /* every run up to this length is tried */
    RECURRENCES = 3,        /* in the window, of a skill that is not slow */
    SPARE_SKILLS = 24,      /* up to so many, skills that the LP leaves out may fill gaps */
    NESTING_MAX = 4,        /* of groups, so that a plan can still be read */
    RUN_WORK = 3,
};

/* What each cast in a run is taken to cost in damage, as a share, so that plans stay short. */
#define LENGTH_PENALTY 2e-5
/* A cast beyond the LP's share costs a little more than its limit's price: it ends a phase early.
 */
#define EXCESS_FACTOR 1.1
/* The miniature's time and damage are scaled down to this, so that its states fit 64 bits. */
#define MINIATURE_MAX 0x1p32

/* A plan, and about how long one repeat of it takes. */
struct rhythm {
    struct plan plan;
    double ticks;
};

/* The ticks from one of the LP's casts of a skill to the next. */
static double interval_of(const struct single *single, const struct count_lp *lp, int skill) {
    double cooldown = (double)single->skills[skill].cooldown;
    if (lp->casts[skill] <= 0 || count_lp_on_cooldown(single, lp, skill))
        return cooldown;
    double even = (double)lp->ticks / lp->casts[skill];
    bool limited =
        single->skills[skill].uses != NO_LIMIT || count_lp_limit_price(single, lp, skill) > 0;
    return limited && even > cooldown ? even : cooldown;
}

static double window_of(const struct single *single, const struct count_lp *lp) {
    double casts = 1;
    for (int i = 0; i < single->skill_count; i++)
        casts += lp->casts[i];
    double cast_ticks = ((double)lp->ticks + 1) / casts;
    double longest = WINDOW_CASTS_MAX * cast_ticks;
    double window = WINDOW_CASTS_MIN * cast_ticks;
    for (int i = 0; i < single->skill_count; i++) {
        double interval = interval_of(single, lp, i);
        if (lp->casts[i] > 0 && interval * RECURRENCES <= longest &&
            interval * WINDOW_INTERVALS > window)
            window = interval * WINDOW_INTERVALS;
    }
    return window < longest ? window : longest;
}

static wide round_up(double value) {
    wide whole = (wide)value;
    return whole + ((double)whole < value);
}

struct miniature {
    struct single single; /* a skill's id is its index here */
    int *skills;          /* per skill: the real one */
    double tick;          /* in real ticks */
    double *limit_prices; /* per skill */
};

static bool is_slow(const struct single *single, const struct count_lp *lp, int skill,
                    double window) {
    return interval_of(single, lp, skill) * RECURRENCES > window;
}

static struct miniature miniature_of(const struct single *single, struct arena *arena,
                                     const struct count_lp *lp, double window) {
    struct miniature small = {.single = {.maximises = true, .hp = NO_LIMIT, .pool = NO_LIMIT},
                              .skills = ARENA_NEW(arena, int, single->skill_count),
                              .tick = (double)round_up(window / MINIATURE_MAX),
                              .limit_prices = ARENA_NEW(arena, double, single->skill_count)};
    small.single.skills = ARENA_NEW(arena, struct single_skill, single->skill_count);
    small.single.horizon = round_up(window / small.tick);
    wide strongest = 0;
    for (int i = 0; i < single->skill_count; i++) {
        struct single_skill skill = single->skills[i];
        double limit_price = count_lp_limit_price(single, lp, i);
        bool spare = limit_price <= 0 && skill.uses == NO_LIMIT &&
                     small.single.skill_count < SPARE_SKILLS &&
                     (double)skill.cooldown * WINDOW_CASTS_MAX * 4 > window;
        if (is_slow(single, lp, i, window) || (lp->casts[i] <= 0 && !spare))
            continue;
        double interval = interval_of(single, lp, i);
        int index = small.single.skill_count++;
        small.skills[index] = i;
        small.limit_prices[index] = limit_price;
        small.single.skills[index] = (struct single_skill){
            .id = index,
            .damage = skill.damage,
            .cast = wide_div_up(skill.cast, (wide)small.tick),
            .cooldown = wide_div_up(skill.cooldown, (wide)small.tick),
            .cost = {.top = NO_LIMIT},
            .uses = interval > (double)skill.cooldown ? round_up(window / interval) : NO_LIMIT};
        strongest = wide_max(strongest, skill.damage);
    }
    wide unit = round_up((double)strongest / MINIATURE_MAX);
    for (int i = 0; i < small.single.skill_count; i++) {
        small.single.skills[i].damage = wide_div_up(small.single.skills[i].damage, unit);
        small.limit_prices[i] /= (double)unit;
    }
    return small;
}

/* The miniature's plan, cast by cast. Row k of a table is the state after k casts. */
struct miniature_play {
    int length, width;
    int *order;
    double *ends;
    double *waits, *casts; /* per skill */
};

static struct miniature_play follow_plan(const struct single *small, struct arena *arena,
                                         const struct plan *plan) {
    int length = (int)wide_min(plan_casts(plan), (wide)2 * WINDOW_CASTS_MAX);
    int width = small->skill_count;
    struct miniature_play played = {.width = width,
                                    .order = ARENA_NEW(arena, int, length),
                                    .ends = ARENA_ZERO(arena, double, length + 1),
                                    .waits = ARENA_ZERO(arena, double, (length + 1) * width),
                                    .casts = ARENA_ZERO(arena, double, (length + 1) * width)};
    for (int i = 0; i < plan->length; i++)
        for (wide k = 0; k < plan->items[i].count && played.length < length; k++)
            played.order[played.length++] = plan->items[i].skill;
    wide *ready = ARENA_ZERO(arena, wide, width);
    wide now = 0;
    for (int k = 0; k < length; k++) {
        int skill = played.order[k];
        int row = (k + 1) * width;
        now = single_cast(&small->skills[skill], 1, now, &ready[skill]);
        played.ends[k + 1] = (double)now;
        for (int i = 0; i < width; i++) {
            played.waits[row + i] = (double)(int64_t)wide_max(0, ready[i] - now);
            played.casts[row + i] = played.casts[row - width + i] + (i == skill);
        }
    }
    return played;
}

/* Casts `from` to `to` can be repeated once every skill is as ready as it was before them. */
static double run_ticks(const struct miniature_play *played, int from, int to) {
    double delay = 0;
    for (int i = 0; i < played->width; i++) {
        double later =
            played->waits[to * played->width + i] - played->waits[from * played->width + i];
        if (later > delay)
            delay = later;
    }
    return played->ends[to] - played->ends[from] + delay;
}

/* A run's damage, with a penalty on the casts that it takes beyond the LP's share. */
static double run_worth(const struct count_lp *lp, const struct miniature *small,
                        const double *casts_from, const double *casts_to, double ticks) {
    double share = ticks * small->tick / ((double)lp->ticks + 1);
    double worth = 0;
    for (int i = 0; i < small->single.skill_count; i++) {
        double casts = casts_to[i] - casts_from[i];
        double excess = casts - share * lp->casts[small->skills[i]];
        worth += casts * (double)(int64_t)small->single.skills[i].damage;
        if (excess > 0)
            worth -= excess * small->limit_prices[i] * EXCESS_FACTOR;
    }
    return worth;
}

static struct rhythm best_run(const struct single *single, struct work *work,
                              const struct count_lp *lp, const struct miniature *small,
                              const struct plan *plan, double cast_penalty) {
    struct miniature_play played = follow_plan(&small->single, work->scratch, plan);
    struct rhythm rhythm = {0};
    int first = 0;
    int last = 0;
    double best_rate = -0x1p200;
    for (int from = 0; from < played.length; from++) {
        for (int to = from + 1; to <= played.length && to - from <= RUN_CASTS_MAX; to++) {
            double ticks = run_ticks(&played, from, to);
            double worth = run_worth(lp, small, &played.casts[(ptrdiff_t)from * played.width],
                                     &played.casts[(ptrdiff_t)to * played.width], ticks);
            worth /= 1 + cast_penalty * (to - from);
            if (ticks > 0 && worth > best_rate * ticks) {
                best_rate = worth / ticks;
                rhythm.ticks = ticks * small->tick;
                first = from;
                last = to;
            }
        }
        budget_spend(&work->budget, (int64_t)RUN_WORK * played.width *
                                        (int64_t)wide_min(played.length - from, RUN_CASTS_MAX));
    }
    for (int k = first; k < last; k++)
        plan_add_cast(work->keep, &rhythm.plan, single->skills[small->skills[played.order[k]]].id,
                      1);
    rhythm.plan = plan_fold(work->keep, &rhythm.plan);
    return rhythm;
}

struct slow_skill {
    double interval;
    int skill;
};

static int by_interval(const void *first, const void *second) {
    const struct slow_skill *a = first;
    const struct slow_skill *b = second;
    if (a->interval != b->interval)
        return a->interval < b->interval ? -1 : 1;
    return a->skill - b->skill;
}

/* Some slow skills, once each, and then as many repeats of an inner rhythm as fill `ticks`. */
struct wrapping {
    struct plan casts;
    double damage, busy, ticks;
    struct rhythm inner;
};

static struct rhythm close_wrapping(struct arena *arena, struct wrapping wrapping) {
    double gap = wrapping.ticks - wrapping.busy;
    if (wrapping.inner.plan.length == 0)
        return (struct rhythm){wrapping.casts, gap > 0 ? wrapping.ticks : wrapping.busy};
    wide repeats = gap > wrapping.inner.ticks ? round_up(gap / wrapping.inner.ticks) : 1;
    plan_add_group(arena, &wrapping.casts, wrapping.inner.plan, repeats);
    return (struct rhythm){wrapping.casts, wrapping.busy + (double)repeats * wrapping.inner.ticks};
}

/* Each slow skill joins the outermost wrapping, which may have to grow longer for it, or begins a
 * wrapping around that one: whichever deals more. */
static struct plan wrap(const struct single *single, struct arena *arena, struct rhythm inner,
                        const struct slow_skill *slow, int count) {
    struct wrapping wrapping = {.ticks = inner.ticks, .inner = inner};
    for (int i = 0, depth = 1; i < count; i++) {
        const struct single_skill *skill = &single->skills[slow[i].skill];
        double damage = (double)skill->damage;
        double interval = slow[i].interval;
        if (wrapping.damage > 0 && interval > wrapping.ticks) {
            double around = (double)round_up(interval / wrapping.ticks) * wrapping.ticks;
            double apart =
                wrapping.damage / wrapping.ticks + (depth < NESTING_MAX ? damage / around : 0);
            if (apart > (wrapping.damage + damage) / interval) {
                if (depth == NESTING_MAX)
                    continue;
                wrapping = (struct wrapping){.inner = close_wrapping(arena, wrapping)};
                depth++;
            }
        }
        plan_add_cast(arena, &wrapping.casts, skill->id, 1);
        wrapping.damage += damage;
        wrapping.busy += (double)skill->cast;
        if (interval > wrapping.ticks)
            wrapping.ticks = interval;
    }
    return close_wrapping(arena, wrapping).plan;
}

/* A block, in work->keep, that casts each skill about as often as the LP does. It spends about
 * `effort` units of work on the search, and may be empty. The less its `share` of the
 * whole fight, the more damage it gives up to be short. */
static struct plan block_find(const struct single *single, struct work *work,
                              const struct count_lp *lp, int64_t effort, double share) {
    struct arena_mark mark = arena_mark(work->scratch);
    double window = window_of(single, lp);
    struct miniature small = miniature_of(single, work->scratch, lp, window);
    struct incumbent play = incumbent_new(true);
    if (small.single.skill_count > 0) {
        greedy_play(&small.single, work, &play, NULL);
        int64_t outer = budget_open_slice(&work->budget, 2 * effort);
        labelling_search(&small.single, work, &play, effort);
        budget_close_slice(&work->budget, outer);
    }
    struct rhythm run =
        best_run(single, work, lp, &small, &play.plan, LENGTH_PENALTY / (share + LENGTH_PENALTY));
    struct slow_skill *slow = ARENA_NEW(work->scratch, struct slow_skill, single->skill_count);
    int count = 0;
    for (int i = 0; i < single->skill_count; i++)
        if (lp->casts[i] > 0 && is_slow(single, lp, i, window))
            slow[count++] = (struct slow_skill){interval_of(single, lp, i), i};
    qsort(slow, (size_t)count, sizeof *slow, by_interval);
    struct plan block = wrap(single, work->keep, run, slow, count);
    arena_release(work->scratch, mark);
    return block;
}

enum {
    PHASES_MAX = 24,          /* each adds a block to the plan's text */
    RESERVE_SHARE = 200,      /* one part in so many of the pool is kept back */
    BLOCK_WORK_MIN = 4000000, /* less finds no good block */
    PACE_REPEATS = 1000,      /* enough that the first repeat does not show in a block's pace */
};

/* Shares of the whole fight: what is left is worth a search above the first, and is split again
 * above the second. */
#define SEARCHED_SHARE 0.01
#define SPLIT_SHARE 0.04

/* What is left of the instance after a plan, as if every skill were ready. */
static struct single rest_of(const struct single *single, struct arena *arena,
                             const struct evaluation *done) {
    struct single rest = *single;
    rest.skills = ARENA_NEW(arena, struct single_skill, single->skill_count);
    rest.skill_count = 0;
    if (single->maximises)
        rest.horizon -= done->ticks;
    else
        rest.hp -= done->damage;
    if (single->pool != NO_LIMIT)
        rest.pool -= done->spent;
    for (int i = 0; i < single->skill_count; i++) {
        struct single_skill skill = single->skills[i];
        skill.cost.first = cost_next(skill.cost, done->casts[i]);
        if (skill.uses != NO_LIMIT)
            skill.uses -= done->casts[i];
        if (skill.uses > 0 && skill.cost.first <= rest.pool && skill.cast <= rest.horizon)
            rest.skills[rest.skill_count++] = skill;
    }
    return rest;
}

static bool can_kill(const struct single *single, struct work *work) {
    struct count_lp lp = count_lp_solve(single, work, DECIMAL_TOTAL_MAX);
    double damage = 0;
    for (int i = 0; i < single->skill_count; i++)
        damage += lp.casts[i] * (double)single->skills[i].damage;
    return damage >= (double)single->hp;
}

/* The LP's fastest kill spends the whole pool. Where every skill has a limit, a plan that strays
 * from it by a single cast may never kill, so a little of the first pool is kept back to the end.
 */
static void keep_reserve(const struct single *single, struct single *rest, struct work *work) {
    for (int i = 0; i < rest->skill_count; i++)
        if (rest->skills[i].uses == NO_LIMIT && cost_next(rest->skills[i].cost, 1) == 0)
            return;
    wide pool = rest->pool;
    for (wide reserve = wide_min(single->pool / RESERVE_SHARE, pool / 3); reserve > 0;
         reserve /= 4) {
        rest->pool = pool - reserve;
        if (can_kill(rest, work))
            return;
    }
    rest->pool = pool;
}

/* Clashes keep a block from casting a skill as often as its cooldown allows, which leaves mana over
 * or makes the fight last longer. This is the LP with the block's pace in place of such a cooldown.
 */
static struct count_lp lp_at_pace(const struct single *single, struct work *work,
                                  const struct count_lp *lp, struct plan block) {
    struct plan repeated = {0};
    plan_add_group(work->scratch, &repeated, block, PACE_REPEATS);
    struct evaluation evaluation = evaluate_plan(single, work, &repeated);
    struct single slowed = *single;
    slowed.skills =
        ARENA_COPY(work->scratch, struct single_skill, single->skills, single->skill_count);
    for (int i = 0; i < single->skill_count; i++) {
        wide cooldown = single->skills[i].cooldown;
        wide pace = evaluation.ticks / wide_max(1, evaluation.casts[i]);
        if (count_lp_on_cooldown(single, lp, i) && pace > cooldown && pace < 2 * cooldown)
            slowed.skills[i].cooldown = pace;
    }
    struct incumbent outcome = count_bound_incumbent(&slowed);
    struct count_lp paced = count_lp_bound(&slowed, work, &outcome);
    for (int i = 0; i < single->skill_count; i++)
        if (count_lp_on_cooldown(&slowed, &paced, i))
            paced.casts[i] = (double)skill_casts_within(&single->skills[i], paced.ticks);
    return paced;
}

/* The instance, with each skill that the LP holds back held to the LP's casts of it. A block cannot
 * wait, so it would otherwise spend on such a skill what better ones need later. */
static struct single rationed(const struct single *single, struct arena *arena,
                              const struct evaluation *done, const struct single *rest,
                              const struct count_lp *lp) {
    struct single limited = *single;
    limited.skills = ARENA_COPY(arena, struct single_skill, single->skills, single->skill_count);
    for (int i = 0, left = 0; i < single->skill_count && left < rest->skill_count; i++) {
        struct single_skill *skill = &limited.skills[i];
        if (skill->id != rest->skills[left].id)
            continue;
        if (!count_lp_on_cooldown(rest, lp, left) && count_lp_limit_price(rest, lp, left) > 0)
            skill->uses =
                wide_min(skill->uses, done->casts[i] + wide_max(1, (wide)lp->casts[left]));
        left++;
    }
    return limited;
}

/* The plan with one more phase; the last is greedy play. */
static struct plan add_phase(const struct single *single, struct work *work,
                             const struct plan *plan, int phase, int64_t effort) {
    struct evaluation done = evaluate_plan(single, work, plan);
    struct single rest = rest_of(single, work->scratch, &done);
    if (!done.legal || rest.hp <= 0 || rest.skill_count == 0)
        return *plan;
    struct incumbent outcome = count_bound_incumbent(&rest);
    if (phase == PHASES_MAX) {
        greedy_play(&rest, work, &outcome, NULL);
        return extend_with_block(single, work, plan, outcome.plan, NO_LIMIT);
    }
    if (!single->maximises && rest.pool != NO_LIMIT)
        keep_reserve(single, &rest, work);
    struct count_lp lp = count_lp_bound(&rest, work, &outcome);
    /* A short phase is worth little search, and little of the plan's length. */
    double share = (double)lp.ticks / ((double)lp.ticks + (double)done.ticks + 1);
    effort = (int64_t)((double)effort * share / 2);
    if (effort < BLOCK_WORK_MIN && share > SEARCHED_SHARE)
        effort = BLOCK_WORK_MIN;
    if (rest.pool != NO_LIMIT && share > SEARCHED_SHARE)
        lp = lp_at_pace(&rest, work, &lp, block_find(&rest, work, &lp, BLOCK_WORK_MIN, share));
    struct plan block = block_find(&rest, work, &lp, effort, share);
    struct single limited = rationed(single, work->scratch, &done, &rest, &lp);
    bool cautious = rest.pool != NO_LIMIT && share > SPLIT_SHARE;
    return extend_with_block(&limited, work, plan, block,
                             cautious ? done.ticks + lp.ticks / 4 * 3 : NO_LIMIT);
}

void block_heuristic(const struct single *single, struct work *work, struct incumbent *incumbent,
                     int64_t effort) {
    struct plan plan = {0};
    for (int phase = 0; phase <= PHASES_MAX && !budget_over(&work->budget); phase++) {
        struct arena_mark mark = arena_mark(work->scratch);
        wide casts = plan_casts(&plan);
        plan = add_phase(single, work, &plan, phase, effort);
        arena_release(work->scratch, mark);
        if (plan_casts(&plan) == casts && phase < PHASES_MAX)
            phase = PHASES_MAX - 1; /* no block helps, so go on to greedy play */
    }
    evaluate_and_offer(single, work, incumbent, &plan);
}

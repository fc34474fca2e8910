/* Repeats a block until the fight ends or a limit forbids its next cast, and plans the rest as a
 * fight of its own. A block spends the pool only about as fast as it should, so with a pool a phase
 * stops early, and the later ones make up for it. Nothing here proves anything.
 *
 * Cost: a search for a block in each phase; it does not grow with the length of the fight. */
#include "solve/special/single/periodic/block_heuristic.h"

#include "solve/special/single/count_bound.h"
#include "solve/special/single/evaluate_plan.h"
#include "solve/special/single/greedy.h"
#include "solve/special/single/periodic/find_block.h"

enum { PHASES_MAX = 24, RESERVE_SHARE = 200, BLOCK_WORK_MIN = 4000000, PACE_REPEATS = 1000 };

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

/* The fastest LP spends the whole pool. Where every skill has a limit, a plan that strays from it
 * by a single cast may never kill, so a little of the first pool is kept back to the end. */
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
 * or makes the fight last longer. This is the LP with the block's pace for such a cooldown. */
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
    effort = effort < BLOCK_WORK_MIN && share > SEARCHED_SHARE ? BLOCK_WORK_MIN : effort;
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
            phase = PHASES_MAX - 1;
    }
    evaluate_and_offer(single, work, incumbent, &plan);
}

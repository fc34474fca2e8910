/* The first surrogates price a hit at the most damage that it deals to any target, and a kill at
 * the HP.
 *
 * Cost: hits x targets, up to CELLS_MAX; past that, units, values and uses are left coarse. */
#include "solve/special/group/instance.h"

#include "solve/special/group/chain.h"
#include "solve/special/single/count_bound.h"
#include "solve/special/single/evaluate_plan.h"
#include "solve/special/single/single.h"

#include <stdlib.h>

/* The most pairs of a hit and a target that are looked at, which keeps the start within a hundredth
 * of the default effort; and the work counted for each. */
enum { CELLS_MAX = 400000, CELL_WORK = 40 };

/* The most work for timing one plan, whatever is left of the row's. */
enum { TIMING_WORK = 200000000 };

/* Up to this many largest targets are all tried as a surrogate, and more at doubling sizes. */
enum { SMALL_GROUP = 8 };

int hit_by_strength(const void *first, const void *second) {
    const struct hit *a = first;
    const struct hit *b = second;
    if (a->damage != b->damage)
        return a->damage > b->damage ? -1 : 1;
    return a->id != b->id ? a->id - b->id : a->position - b->position;
}

static int by_hp(const void *first, const void *second) {
    const struct group_target *a = first;
    const struct group_target *b = second;
    if (a->hp != b->hp)
        return a->hp > b->hp ? -1 : 1;
    return a->index - b->index;
}

/* Lists the hits, each valued on a target that takes at least as much as any real one. */
static struct hit **list_hits(const struct scenario *scenario, struct arena *arena) {
    struct scenario soft = *scenario;
    struct target softest = soft.targets[0];
    for (int i = 1; i < soft.target_count; i++) {
        softest.armor = wide_min(softest.armor, soft.targets[i].armor);
        softest.resist = wide_min(softest.resist, soft.targets[i].resist);
    }
    soft.targets = &softest;
    struct hit **hits = ARENA_NEW(arena, struct hit *, soft.player.skill_count);
    for (int id = 0; id < soft.player.skill_count; id++) {
        const struct skill *chain = &soft.player.skills[id];
        hits[id] = ARENA_NEW(arena, struct hit, chain->hit_count);
        for (int at = 0; at < chain->hit_count; at++)
            hits[id][at] =
                (struct hit){chain->hits[at], hit_after_defence(&soft, chain->hits[at], 0), id, at};
        qsort(hits[id], (size_t)chain->hit_count, sizeof **hits, hit_by_strength);
    }
    return hits;
}

static void round_hp_up(const struct scenario *scenario, struct group_target *target) {
    decimal unit = 0;
    for (int id = 0; id < scenario->player.skill_count; id++)
        for (int at = 0; at < scenario->player.skills[id].hit_count; at++)
            unit = wide_gcd(
                hit_after_defence(scenario, scenario->player.skills[id].hits[at], target->index),
                unit);
    target->unit = wide_max(unit, 1);
    target->hp = wide_div_up(target->hp, target->unit) * target->unit;
}

static void value_exactly(const struct target_group *group, int id) {
    for (int at = 0; at < group->scenario->player.skills[id].hit_count; at++) {
        struct hit *hit = &group->hits[id][at];
        hit->value = 0;
        for (int target = 0; target < group->size; target++)
            hit->value = wide_max(hit->value, group_dealt(group, hit->damage, target));
    }
}

/* No plan needs more casts of a skill than this. A cast that hurts nobody can be left out, and each
 * target dies after so many of the weakest hit that hurts it. */
static wide casts_of_use(const struct target_group *group, int id) {
    wide casts = 0;
    for (int target = 0; target < group->size; target++) {
        decimal weakest = NO_LIMIT;
        for (int at = 0; at < group->scenario->player.skills[id].hit_count; at++) {
            decimal dealt = group_dealt(group, group->hits[id][at].damage, target);
            if (dealt > 0)
                weakest = dealt;
        }
        if (weakest != NO_LIMIT)
            casts += wide_div_up(group->targets[target].hp, weakest);
    }
    return wide_max(casts, 1);
}

/* Per id: the values of its `count` strongest hits together. */
static decimal *cast_values(const struct scenario *scenario, struct hit *const *hits, int count,
                            struct arena *arena) {
    decimal *values = ARENA_ZERO(arena, decimal, scenario->player.skill_count);
    for (int id = 0; id < scenario->player.skill_count; id++)
        for (int at = 0; at < scenario->player.skills[id].hit_count && at < count; at++)
            values[id] += hits[id][at].value;
    return values;
}

static struct single surrogate_of_largest(const struct target_group *group, struct arena *arena,
                                          int count) {
    decimal hp = 0;
    for (int i = 0; i < count; i++)
        hp += group->by_hp[i].hp;
    return single_new(arena, group->scenario,
                      cast_values(group->scenario, group->hits, count, arena), hp);
}

struct target_group group_new(const struct scenario *scenario, struct work *work) {
    int size = scenario->target_count;
    struct target_group group = {.scenario = scenario,
                                 .size = size,
                                 .targets = ARENA_NEW(work->scratch, struct group_target, size),
                                 .hits = list_hits(scenario, work->scratch)};
    int64_t hits = 0;
    for (int id = 0; id < scenario->player.skill_count; id++)
        hits += scenario->player.skills[id].hit_count;
    bool fine = hits * size <= CELLS_MAX;
    work->budget.spent += hits * (fine ? size : 1) * CELL_WORK;
    for (int i = 0; i < size; i++) {
        group.targets[i] = (struct group_target){i, scenario->targets[i].hp, 1};
        if (fine)
            round_hp_up(scenario, &group.targets[i]);
    }
    for (int id = 0; id < scenario->player.skill_count && fine; id++)
        value_exactly(&group, id);
    group.by_hp = ARENA_COPY(work->scratch, struct group_target, group.targets, size);
    qsort(group.by_hp, (size_t)size, sizeof *group.by_hp, by_hp);
    group.surrogate = surrogate_of_largest(&group, work->scratch, size);
    for (int i = 0; i < group.surrogate.skill_count; i++) {
        struct single_skill *skill = &group.surrogate.skills[i];
        if (fine)
            skill->uses = wide_min(skill->uses, casts_of_use(&group, skill->id));
        group.rising = group.rising || chain_rises(group_chain(&group, i), size);
    }
    return group;
}

struct single group_hardest_surrogate(const struct target_group *group, struct arena *arena) {
    struct single hardest = group->surrogate;
    wide most = count_bound(&hardest);
    int longest = 0;
    for (int i = 0; i < hardest.skill_count; i++)
        longest = (int)wide_max(longest, group_chain_length(group, i));
    for (int count = 1; count < longest; count += count < SMALL_GROUP ? 1 : count) {
        struct single surrogate = surrogate_of_largest(group, arena, count);
        assert(surrogate.skill_count == hardest.skill_count && surrogate.tick == hardest.tick);
        wide bound = count_bound(&surrogate);
        if (bound > most) {
            hardest = surrogate;
            most = bound;
        }
    }
    return hardest;
}

struct single group_surrogate(const struct target_group *group, struct arena *arena,
                              const wide *values, wide hp) {
    decimal *damage = ARENA_ZERO(arena, decimal, group->scenario->player.skill_count);
    wide *uses = ARENA_NEW(arena, wide, group->scenario->player.skill_count);
    for (int i = 0; i < group->surrogate.skill_count; i++) {
        damage[group->surrogate.skills[i].id] = values[i];
        uses[group->surrogate.skills[i].id] = group->surrogate.skills[i].uses;
    }
    struct single surrogate = single_new(arena, group->scenario, damage, hp);
    assert(surrogate.skill_count == group->surrogate.skill_count);
    for (int i = 0; i < surrogate.skill_count; i++)
        surrogate.skills[i].uses = uses[surrogate.skills[i].id];
    return surrogate;
}

bool group_offer(const struct target_group *group, struct work *work, struct incumbent *incumbent,
                 struct plan plan) {
    struct arena_mark mark = arena_mark(work->scratch);
    struct work own = *work; /* a plan in hand is timed even when the row's work has run out */
    budget_start(&own.budget, TIMING_WORK, 0);
    struct evaluation evaluation = evaluate_plan(&group->surrogate, &own, &plan);
    work->budget.spent += own.budget.spent;
    arena_release(work->scratch, mark);
    if (!evaluation.legal || !incumbent_is_improved_by(incumbent, evaluation.ticks))
        return false;
    incumbent_offer(incumbent, plan, evaluation.ticks);
    return true;
}

void group_add_cast(const struct target_group *group, struct arena *arena, struct plan *plan,
                    decimal *taken, int skill, const int *targets, int length) {
    const decimal *hits = group_chain(group, skill)->hits;
    int *living = ARENA_NEW(arena, int, length);
    struct plan_item cast = {.skill = group->surrogate.skills[skill].id, .targets = living};
    for (int at = 0; at < length; at++) {
        int target = targets[at];
        if (taken[target] >= group->targets[target].hp)
            continue;
        taken[target] += group_dealt(group, hits[cast.target_count], target);
        living[cast.target_count++] = target;
    }
    plan_add_item(arena, plan, &cast, cast.target_count > 0);
}

void group_report(const struct target_group *group, struct work *work,
                  const struct incumbent *incumbent, struct result *result) {
    const struct scenario *scenario = group->scenario;
    if (!incumbent_is_infeasible(incumbent)) {
        incumbent_report(incumbent, group->surrogate.tick, result);
        return;
    }
    decimal hp = 0;
    for (int i = 0; i < group->size; i++)
        hp += scenario->targets[i].hp;
    struct hit **hits = list_hits(scenario, work->scratch);
    single_explain(scenario, cast_values(scenario, hits, LIST_MAX, work->scratch), hp, work,
                   result);
}

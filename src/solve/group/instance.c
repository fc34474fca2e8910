/* Each of these surrogates is easier than the group, so its time is a bound:
 * - the k targets of greatest need, which can take only the k strongest hits of any one cast;
 * - any one target, where defences differ;
 * - all targets, counting hits instead of damage, which sees what is lost on small ones.
 *
 * Cost: hits x targets, up to CELLS_MAX; past that, units and needs are left coarse. */
#include "solve/group/instance.h"

#include "solve/single/count_bound.h"
#include "solve/single/evaluate_plan.h"
#include "solve/single/lp_bound.h"

#include <stdlib.h>

/* The most hits tried as the measure of needs. */
enum { WEIGHINGS_MAX = 16 };

enum { CELLS_MAX = 400000, CELL_WORK = 40, TIMING_WORK = 200000000 };

/* Greater values are rounded up for a matching, which works in 64 bits. */
enum { GAIN_BITS = 52 };

/* Groups of up to this many targets are all tried, and larger ones at doubling sizes. */
enum { SMALL_GROUP = 8 };

int hit_by_strength(const void *first, const void *second) {
    const struct hit *a = first;
    const struct hit *b = second;
    if (a->damage != b->damage)
        return a->damage > b->damage ? -1 : 1;
    return a->skill != b->skill ? a->skill - b->skill : a->position - b->position;
}

static int by_need(const void *first, const void *second) {
    const struct group_target *a = first;
    const struct group_target *b = second;
    if (a->need != b->need)
        return a->need > b->need ? -1 : 1;
    return a->index - b->index;
}

/* Lists the hits, each valued on a target that takes at least as much as any real one. */
static void list_hits(struct group *group, struct arena *arena) {
    struct scenario soft = *group->scenario;
    struct target softest = soft.targets[0];
    for (int i = 1; i < soft.target_count; i++) {
        softest.armor = wide_min(softest.armor, soft.targets[i].armor);
        softest.resist = wide_min(softest.resist, soft.targets[i].resist);
    }
    soft.targets = &softest;
    for (int i = 0; i < soft.skill_count; i++)
        group->hit_count += soft.skills[i].hit_count;
    group->hits = ARENA_NEW(arena, struct hit *, soft.skill_count);
    struct hit *hits = group->all_hits = ARENA_NEW(arena, struct hit, group->hit_count);
    for (int i = 0; i < soft.skill_count; hits += soft.skills[i++].hit_count) {
        const struct skill *skill = &soft.skills[i];
        for (int at = 0; at < skill->hit_count; at++)
            hits[at] =
                (struct hit){skill->hits[at], hit_after_defence(&soft, skill->hits[at], 0), i, at};
        qsort(hits, (size_t)skill->hit_count, sizeof *hits, hit_by_strength);
        group->hits[i] = hits;
    }
}

static void round_hp_up(const struct group *group, struct group_target *target) {
    decimal unit = 0;
    for (int i = 0; i < group->hit_count; i++)
        unit = wide_gcd(
            hit_after_defence(group->scenario, group->all_hits[i].damage, target->index), unit);
    target->unit = wide_max(unit, 1);
    target->need = target->hp = wide_div_up(target->hp, target->unit) * target->unit;
}

/* The share of the target's need that `dealt` meets, rounded up. */
static decimal value_on(const struct group_target *target, decimal dealt) {
    if (target->need == target->hp)
        return dealt;
    decimal product = wide_mul(dealt, target->need);
    return product == WIDE_MAX ? dealt * wide_div_up(target->need, target->hp)
                               : wide_div_up(product, target->hp);
}

/* Sets the needs so that a hit of `damage` is worth as much on every target, as far as it hurts
 * them. Any needs would be true. */
static void set_needs(struct group *group, decimal damage) {
    decimal most = 1;
    for (int i = 0; i < group->size; i++)
        most = wide_max(most, hit_after_defence(group->scenario, damage, i));
    for (int i = 0; i < group->size; i++) {
        struct group_target *target = &group->targets[i];
        decimal dealt =
            wide_max(hit_after_defence(group->scenario, damage, i), wide_div_up(most, WEIGHT_MAX));
        decimal product = wide_mul(target->hp, most);
        target->need = product == WIDE_MAX || dealt == most ? target->hp : wide_div(product, dealt);
    }
}

static void value_hits(struct group *group) {
    for (int at = 0; at < group->hit_count; at++) {
        struct hit *hit = &group->all_hits[at];
        hit->value = 0;
        for (int i = 0; i < group->size; i++)
            hit->value = wide_max(hit->value,
                                  value_on(&group->targets[i], group_dealt(group, hit->damage, i)));
    }
}

static void weigh_by(struct group *group, decimal damage) {
    set_needs(group, damage);
    value_hits(group);
}

struct best_cast group_best_cast(const struct group *group, int id, int size) {
    const struct hit *hits = group->hits[id];
    int length = (int)wide_min(group->scenario->skills[id].hit_count, size);
    decimal unit = (hits[0].value >> GAIN_BITS) + 1;
    int64_t gains[MATCHING_MAX][MATCHING_MAX];
    struct matching matching = {.targets = size};
    struct best_cast cast = {0};
    for (int at = 0; at < length; at++) {
        for (int row = 0; row < size; row++) {
            const struct group_target *target = &group->by_need[row];
            decimal value = value_on(target, group_dealt(group, hits[at].damage, target->index));
            gains[at][row] = (int64_t)wide_div_up(value, unit);
        }
        cast.value = unit * matching_add(&matching, gains[at]);
    }
    for (int i = 0; i < size; i++) {
        cast.rows[i] = matching.picks[i];
        cast.hit_shares[i] = unit * matching.hit_share[i];
        cast.target_shares[i] = unit * matching.target_share[i];
    }
    return cast;
}

/* The most need of the `size` largest targets that one cast meets. */
static decimal cast_value(const struct group *group, int id, int size) {
    decimal value = 0;
    for (int at = 0; at < group->scenario->skills[id].hit_count && at < size; at++)
        value += group->hits[id][at].value;
    return group_is_matched(group) ? wide_min(value, group_best_cast(group, id, size).value)
                                   : value;
}

/* The surrogate against the `size` targets of greatest need. */
static struct single surrogate_of_largest(const struct group *group, struct arena *arena,
                                          int size) {
    const struct scenario *scenario = group->scenario;
    decimal *damage = ARENA_NEW(arena, decimal, scenario->skill_count);
    decimal hp = 0;
    for (int i = 0; i < scenario->skill_count; i++)
        damage[i] = cast_value(group, i, size);
    for (int i = 0; i < size; i++)
        hp += group->by_need[i].need;
    return single_new(arena, scenario, damage, hp);
}

/* The surrogate against one target, with its own defence. */
static struct single surrogate_of_target(const struct group *group, struct arena *arena,
                                         int target) {
    decimal *damage = ARENA_NEW(arena, decimal, group->scenario->skill_count);
    for (int i = 0; i < group->scenario->skill_count; i++)
        damage[i] = group_dealt(group, group->hits[i][0].damage, target);
    return single_new(arena, group->scenario, damage, group->targets[target].hp);
}

/* The surrogate in which every hit deals 1, and a target needs as many as of the strongest. */
static struct single surrogate_of_hits(const struct group *group, struct arena *arena) {
    const struct scenario *scenario = group->scenario;
    decimal *damage = ARENA_ZERO(arena, decimal, scenario->skill_count);
    decimal strongest = 0;
    decimal hp = 0;
    for (int i = 0; i < scenario->skill_count; i++) {
        strongest = wide_max(strongest, group->hits[i][0].damage);
        for (int at = 0; at < scenario->skills[i].hit_count; at++)
            damage[i] += group->hits[i][at].value > 0;
    }
    for (int i = 0; i < group->size; i++)
        hp += wide_div_up(group->targets[i].hp, wide_max(1, group_dealt(group, strongest, i)));
    return single_new(arena, scenario, damage, hp);
}

/* No plan needs more casts of a skill than this, since each of them hurts someone. */
static wide casts_of_use(const struct group *group, int id) {
    wide casts = 0;
    for (int target = 0; target < group->size; target++) {
        decimal weakest = NO_LIMIT;
        for (int at = 0; at < group->scenario->skills[id].hit_count; at++) {
            decimal dealt = group_dealt(group, group->hits[id][at].damage, target);
            weakest = dealt > 0 ? dealt : weakest;
        }
        casts += weakest == NO_LIMIT ? 0 : wide_div_up(group->targets[target].hp, weakest);
    }
    return wide_max(casts, 1);
}

/* Brings `by_need` and the surrogate up to date. */
static void sum_up(struct group *group, struct arena *arena) {
    memcpy(group->by_need, group->targets, (size_t)group->size * sizeof *group->targets);
    qsort(group->by_need, (size_t)group->size, sizeof *group->by_need, by_need);
    group->surrogate = surrogate_of_largest(group, arena, group->size);
}

static bool defences_differ(const struct scenario *scenario) {
    const struct target *targets = scenario->targets;
    for (int i = 1; i < scenario->target_count; i++)
        if (targets[i].armor != targets[0].armor || targets[i].resist != targets[0].resist)
            return true;
    return false;
}

/* Weighs the targets by the hit that gives the best bound. */
static void choose_weights(struct group *group, struct work *work) {
    int tries = group->uneven ? (int)wide_min(group->hit_count, WEIGHINGS_MAX) : 0;
    decimal best = DECIMAL_VALUE_MAX;
    wide best_bound = -1;
    for (int i = 0; i < tries; i++) {
        struct arena_mark mark = arena_mark(work->scratch);
        weigh_by(group, group->all_hits[i].damage);
        sum_up(group, work->scratch);
        wide bound = count_bound(&group->surrogate);
        if (bound > best_bound) {
            best = group->all_hits[i].damage;
            best_bound = bound;
        }
        arena_release(work->scratch, mark);
        work->budget.spent += (int64_t)group->hit_count * group->size * CELL_WORK;
    }
    weigh_by(group, incumbent);
}

static void limit_uses(struct group *group) {
    for (int i = 0; i < group->surrogate.skill_count; i++) {
        struct single_skill *skill = &group->surrogate.skills[i];
        skill->uses = wide_min(skill->uses, casts_of_use(group, skill->id));
    }
}

struct group group_new(const struct scenario *scenario, struct work *work) {
    struct group group = {
        .scenario = scenario,
        .size = scenario->target_count,
        .targets = ARENA_NEW(work->scratch, struct group_target, scenario->target_count),
        .by_need = ARENA_NEW(work->scratch, struct group_target, scenario->target_count)};
    list_hits(&group, work->scratch);
    bool fine = (int64_t)group.hit_count * group.size <= CELLS_MAX;
    for (int i = 0; i < group.size; i++) {
        decimal hp = scenario->targets[i].hp;
        group.targets[i] = (struct group_target){.index = i, .hp = hp, .unit = 1, .need = hp};
        if (fine)
            round_hp_up(&group, &group.targets[i]);
    }
    work->budget.spent += (int64_t)group.hit_count * (fine ? group.size : 1) * CELL_WORK;
    group.uneven = fine && defences_differ(scenario);
    if (fine)
        choose_weights(&group, work);
    sum_up(&group, work->scratch);
    if (fine)
        limit_uses(&group);
    for (int i = 0; i < group.surrogate.skill_count; i++)
        for (int at = 0; at < group_chain_length(&group, i); at++)
            group.rising =
                group.rising || group.hits[group.surrogate.skills[i].id][at].position != at;
    return group;
}

void group_set_weights(struct group *group, struct work *work, const double *weights) {
    for (int i = 0; i < group->size; i++) {
        struct group_target *target = &group->targets[i];
        target->need = wide_max(target->hp, (decimal)((double)target->hp * weights[i]));
    }
    value_hits(group);
    sum_up(group, work->scratch);
    limit_uses(group);
    work->budget.spent += 4 * (int64_t)group->hit_count * group->size * CELL_WORK;
}

bool group_weigh_by_weakest(const struct group *group, struct work *work, struct group *weighed) {
    if (!group->uneven)
        return false;
    *weighed = *group;
    weighed->targets = ARENA_COPY(work->scratch, struct group_target, group->targets, group->size);
    decimal weakest = NO_LIMIT;
    for (int i = 0; i < group->surrogate.skill_count; i++)
        weakest = wide_min(weakest, group->hits[group->surrogate.skills[i].id][0].damage);
    set_needs(weighed, weakest);
    return true;
}

/* The longest surrogate so far. */
struct contest {
    struct single surrogate;
    decimal seconds; /* its bound; NO_LIMIT if it cannot be won */
    bool priced;     /* bounds take the pool in full */
};

static void enter_surrogate(struct contest *contest, struct single surrogate, struct work *work) {
    struct incumbent incumbent = {.bound = surrogate.skill_count > 0 ? count_bound(&surrogate)
                                                                     : NO_LIMIT};
    if (surrogate.pool != NO_LIMIT && incumbent.bound != NO_LIMIT &&
        surrogate.skill_count <= WEIGHINGS_MAX && contest->priced)
        count_lp_bound(&surrogate, work, &incumbent);
    decimal seconds = incumbent.bound == NO_LIMIT
                          ? NO_LIMIT
                          : wide_min(wide_mul(incumbent.bound, surrogate.tick), NO_LIMIT - 1);
    if (seconds > contest->seconds) {
        contest->surrogate = surrogate;
        contest->seconds = seconds;
    }
}

struct single group_hardest_surrogate(const struct group *group, struct work *work, bool priced) {
    struct contest contest = {.surrogate = group->surrogate, .seconds = -1, .priced = priced};
    enter_surrogate(&contest, group->surrogate, work);
    int longest = 0;
    for (int i = 0; i < group->surrogate.skill_count; i++)
        longest = group_chain_length(group, i) > longest ? group_chain_length(group, i) : longest;
    if (group_is_matched(group)) /* any hit may be worth less on a smaller group */
        longest = group->size;
    for (int size = 1; size < longest; size += size < SMALL_GROUP ? 1 : size)
        enter_surrogate(&contest, surrogate_of_largest(group, work->scratch, size), work);
    for (int i = 0; group->uneven && i < group->size && i < 4 * SMALL_GROUP; i++)
        enter_surrogate(&contest,
                        surrogate_of_target(group, work->scratch, group->by_need[i].index), work);
    enter_surrogate(&contest, surrogate_of_hits(group, work->scratch), work);
    return contest.surrogate;
}

bool group_offer(const struct group *group, struct work *work, struct incumbent *incumbent,
                 struct plan plan) {
    struct arena_mark mark = arena_mark(work->scratch);
    struct work own = *work; /* a plan in hand is timed even when the row's work has run out */
    budget_start(&own.budget, TIMING_WORK, 0);
    struct evaluation measure = evaluate_plan(&group->surrogate, &own, &plan);
    work->budget.spent += own.budget.spent;
    arena_release(work->scratch, mark);
    if (!measure.legal || !incumbent_is_improved_by(incumbent, measure.ticks))
        return false;
    incumbent_offer(incumbent, plan, measure.ticks);
    return true;
}

decimal *group_most_damage(const struct group *group, struct arena *arena) {
    struct group plain = {.scenario = group->scenario};
    decimal *damage = ARENA_ZERO(arena, decimal, group->scenario->skill_count);
    list_hits(&plain, arena);
    for (int i = 0; i < plain.hit_count; i++)
        damage[plain.all_hits[i].skill] += plain.all_hits[i].value;
    return damage;
}

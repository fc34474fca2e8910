#include "solve/special/single/instance.h"

#include <stdlib.h>

/* Up to here, an insertion sort is quicker than qsort. */
enum { SHORT_LIST = 16 };

/* The sign of a/b - c/d, for a, c > 0 and b, d >= 0, with no product that could overflow. */
static int compare_fractions(wide a, wide b, wide c, wide d) {
    wide left = wide_mul(a, d);
    wide right = wide_mul(c, b);
    if (left != WIDE_MAX || right != WIDE_MAX)
        return (left > right) - (left < right);
    if (a / b != c / d)
        return a / b > c / d ? 1 : -1;
    return compare_fractions(d, c % d, b, a % b);
}

static int by_damage_per_tick(const void *first, const void *second) {
    const struct single_skill *a = first;
    const struct single_skill *b = second;
    int order = compare_fractions(b->damage, b->cast, a->damage, a->cast);
    return order != 0 ? order : a->id - b->id;
}

static void sort_skills(struct single_skill *skills, int count) {
    if (count > SHORT_LIST) {
        qsort(skills, (size_t)count, sizeof *skills, by_damage_per_tick);
        return;
    }
    for (int i = 1; i < count; i++) {
        struct single_skill skill = skills[i];
        int at = i;
        for (; at > 0 && by_damage_per_tick(&skill, &skills[at - 1]) < 0; at--)
            skills[at] = skills[at - 1];
        skills[at] = skill;
    }
}

/* The most casts that the pool pays for, or NO_LIMIT if they are free. */
static wide casts_paid(struct cost cost, wide pool) {
    if (cost_next(cost, 1) == 0)
        return NO_LIMIT;
    if (cost.step == 0)
        return wide_div(pool, cost.first);
    wide paid = 0;
    wide unpaid = 1;
    for (; cost_total(cost, unpaid) <= pool; unpaid *= 2)
        paid = unpaid;
    while (unpaid - paid > 1) {
        wide middle = paid + (unpaid - paid) / 2;
        if (cost_total(cost, middle) <= pool)
            paid = middle;
        else
            unpaid = middle;
    }
    return paid;
}

/* A skill of the scenario as the instance has it, but still in the scenario's units. It has no uses
 * if it cannot be cast. */
static struct single_skill usable_skill(const struct scenario *scenario, int index,
                                        decimal damage) {
    const struct skill *given = &scenario->player.skills[index];
    struct single_skill skill = {.id = index,
                                 .damage = damage,
                                 .cast = given->cast,
                                 .cooldown = wide_max(given->cooldown, given->cast),
                                 .cost = {.top = NO_LIMIT},
                                 .uses = given->cast <= scenario->time ? given->uses : 0};
    if (scenario->player.mana == NO_LIMIT)
        return skill;
    skill.cost = skill_cost_normalised(given);
    skill.uses = wide_min(skill.uses, casts_paid(skill.cost, scenario->player.mana));
    return skill;
}

static void divide_costs(struct single *single) {
    wide unit = 0;
    for (int i = 0; i < single->skill_count; i++)
        unit = cost_gcd(single->skills[i].cost, unit);
    single->pool = unit == 0 ? NO_LIMIT : wide_div(single->pool, unit);
    for (int i = 0; i < single->skill_count && unit != 0; i++)
        single->skills[i].cost = cost_in(single->skills[i].cost, unit);
}

static void divide_damage_and_time(struct single *single) {
    if (single->maximises)
        single->horizon = wide_div(single->horizon, single->tick);
    else
        single->hp = wide_div_up(single->hp, single->damage_unit);
    for (int i = 0; i < single->skill_count; i++) {
        struct single_skill *skill = &single->skills[i];
        skill->damage = wide_div(skill->damage, single->damage_unit);
        skill->cast = wide_div(skill->cast, single->tick);
        skill->cooldown = wide_div(skill->cooldown, single->tick);
    }
}

struct single single_new(struct arena *arena, const struct scenario *scenario,
                         const decimal *damage, decimal hp) {
    struct single single = {.maximises = !kind_kills(scenario->kind),
                            .skills =
                                ARENA_NEW(arena, struct single_skill, scenario->player.skill_count),
                            .hp = hp,
                            .horizon = scenario->time,
                            .pool = scenario->player.mana};
    for (int i = 0; i < scenario->player.skill_count; i++) {
        struct single_skill *skill = &single.skills[single.skill_count];
        *skill = usable_skill(scenario, i, damage[i]);
        if (skill->damage == 0 || skill->uses == 0)
            continue;
        single.skill_count++;
        single.damage_unit = wide_gcd(skill->damage, single.damage_unit);
        single.tick = wide_gcd(skill->cooldown, wide_gcd(skill->cast, single.tick));
    }
    if (single.damage_unit == 0 || single.tick == 0)
        return single;
    divide_damage_and_time(&single);
    if (single.pool != NO_LIMIT)
        divide_costs(&single);
    sort_skills(single.skills, single.skill_count);
    return single;
}

/* The most casts of a skill, whatever its uses, in a plan that stops at the kill within `ticks`. */
static wide casts_wanted(const struct single *single, struct single_skill skill, wide ticks) {
    skill.uses = single->maximises ? NO_LIMIT : wide_div_up(single->hp, skill.damage);
    return ticks == NO_LIMIT ? skill.uses : skill_casts_within(&skill, ticks);
}

void single_drop_slack_limits(struct single *single, wide ticks) {
    wide most_spent = 0;
    for (int i = 0; i < single->skill_count; i++) {
        struct single_skill *skill = &single->skills[i];
        if (skill->uses == NO_LIMIT)
            continue;
        wide wanted = casts_wanted(single, *skill, ticks);
        most_spent = wide_add(most_spent, cost_total(skill->cost, wide_min(wanted, skill->uses)));
        if (wanted <= skill->uses)
            skill->uses = NO_LIMIT;
    }
    if (single->pool == NO_LIMIT || most_spent > single->pool)
        return;
    single->pool = NO_LIMIT;
    for (int i = 0; i < single->skill_count; i++)
        single->skills[i].cost = (struct cost){.top = NO_LIMIT};
}

void single_offer_order(const struct single *single, struct work *work, struct incumbent *incumbent,
                        const int *order, int length) {
    struct arena_mark mark = arena_mark(work->scratch);
    wide *ready = ARENA_ZERO(work->scratch, wide, single->skill_count);
    wide now = 0;
    wide dealt = 0;
    int casts = 0;
    for (; casts < length && dealt < single->hp; casts++) {
        const struct single_skill *skill = &single->skills[order[casts]];
        now = single_cast(skill, 1, now, &ready[order[casts]]);
        dealt += skill->damage;
    }
    arena_release(work->scratch, mark);
    wide score = single->maximises ? dealt : now;
    if (!incumbent_is_improved_by(incumbent, score))
        return;
    struct plan plan = {0};
    for (int i = 0; i < casts; i++)
        plan_add_cast(work->keep, &plan, single->skills[order[i]].id, 1);
    incumbent_offer(incumbent, plan, score);
}

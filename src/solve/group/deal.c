/* Cost: linear in the casts, which are unfolded. */
#include "solve/group/deal.h"

#include <stdlib.h>

struct casts {
    const struct plan_item **steps;
    int count;
};

static void unfold_into(struct casts *casts, const struct plan *plan) {
    for (int i = 0; i < plan->length; i++)
        for (wide repeat = 0; repeat < plan->items[i].count; repeat++)
            if (plan_is_group(&plan->items[i]))
                unfold_into(casts, &plan->items[i].group);
            else
                casts->steps[casts->count++] = &plan->items[i];
}

static struct casts unfold(struct work *work, const struct plan *plan) {
    struct casts casts = {ARENA_NEW(work->scratch, const struct plan_item *, plan_casts(plan)), 0};
    unfold_into(&casts, plan);
    work->budget.spent += 100 * (int64_t)casts.count;
    return casts;
}

int *unfold_skills(const struct group *group, struct work *work, const struct plan *order) {
    struct casts casts = unfold(work, order);
    int *skills = ARENA_ZERO(work->scratch, int, casts.count);
    for (int i = 0; i < casts.count; i++)
        while (group->surrogate.skills[skills[i]].id != casts.steps[i]->skill)
            skills[i]++;
    return skills;
}

void add_live_cast(const struct group *group, struct arena *arena, struct plan *plan,
                   decimal *taken, const struct plan_item *step) {
    const decimal *hits = group->scenario->skills[step->skill].hits;
    int *targets = ARENA_NEW(arena, int, step->target_count);
    struct plan_item cast = {.skill = step->skill, .targets = targets};
    for (int at = 0; at < step->target_count; at++) {
        int target = step->targets[at];
        if (taken[target] >= group->targets[target].hp)
            continue;
        taken[target] += group_dealt(group, hits[cast.target_count], target);
        targets[cast.target_count++] = target;
    }
    plan_add_item(arena, plan, &cast, cast.target_count > 0);
}

struct plan deal_sorted(const struct group *group, struct work *work, const struct plan *order) {
    struct casts casts = unfold(work, order);
    struct hit *firsts = ARENA_NEW(work->scratch, struct hit, casts.count);
    for (int i = 0; i < casts.count; i++)
        firsts[i] = group->hits[casts.steps[i]->skill][0];
    qsort(firsts, (size_t)casts.count, sizeof *firsts, hit_by_strength);
    struct plan sorted = {0};
    for (int i = 0; i < casts.count; i++)
        plan_add_cast(work->scratch, &sorted, firsts[i].skill, 1);
    return sorted;
}

struct plan deal_out(const struct group *group, struct work *work, const struct plan *aimed,
                     const struct plan *order) {
    struct casts deck = unfold(work, aimed);
    struct casts places = unfold(work, order);
    int *next = ARENA_ZERO(work->scratch, int, group->scenario->skill_count);
    decimal *taken = ARENA_ZERO(work->scratch, decimal, group->size);
    struct plan plan = {0};
    for (int i = 0; i < places.count; i++) {
        int skill = places.steps[i]->skill;
        while (next[skill] < deck.count && deck.steps[next[skill]]->skill != skill)
            next[skill]++;
        if (next[skill] < deck.count)
            add_live_cast(group, work->keep, &plan, taken, deck.steps[next[skill]++]);
    }
    for (int i = 0; i < deck.count; i++)
        if (i >= next[deck.steps[i]->skill])
            add_live_cast(group, work->keep, &plan, taken, deck.steps[i]);
    return plan;
}

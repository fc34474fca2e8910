#include "solve/special/priority/priority_play.h"

#include "solve/common/formulas.h"

/* Longer plans stay as they are, which keeps the pass cheap and its arrays on the stack. */
enum { ITEMS_MAX = 400, SKILLS_MAX = 64 };

struct run_of_casts {
    int skill;
    wide count;
};

/* A filler has no cooldown, so it can be cast later at no loss. */
static bool yields_to(const struct skill *filler, const struct skill *other) {
    return filler->cooldown <= filler->cast && filler->cast > 0 && filler->hits[0] < other->hits[0];
}

static bool may_change(const struct scenario *scenario, const struct plan *plan) {
    bool may = false;
    for (int i = 0; i < plan->length; i++) {
        if (plan_is_group(&plan->items[i]))
            return false;
        may |= i > 0 && yields_to(&scenario->player.skills[plan->items[i - 1].skill],
                                  &scenario->player.skills[plan->items[i].skill]);
    }
    return may && plan->length <= ITEMS_MAX && scenario->player.skill_count <= SKILLS_MAX;
}

void strong_first(struct arena *arena, const struct scenario *scenario, struct plan *plan) {
    if (!may_change(scenario, plan))
        return;
    struct run_of_casts runs[2 * ITEMS_MAX];
    decimal ready[SKILLS_MAX];
    decimal end = 0;
    int count = 0;
    memset(ready, 0, (size_t)scenario->player.skill_count * sizeof *ready);
    for (const struct plan_item *item = plan->items; item < plan->items + plan->length; item++) {
        const struct skill *skill = &scenario->player.skills[item->skill];
        decimal start = wide_max(end, ready[item->skill]);
        decimal due = skill->cooldown > skill->cast ? ready[item->skill] : 0;
        end = cast_in_a_row(end, &ready[item->skill], skill->cast, skill->cooldown, item->count);
        int place = count;
        struct run_of_casts passed = {0};
        decimal moved = 0;
        while (place > 0 && yields_to(&scenario->player.skills[runs[place - 1].skill], skill)) {
            struct run_of_casts *before = &runs[place - 1];
            decimal cast = scenario->player.skills[before->skill].cast;
            wide casts = wide_min(before->count, wide_div(start - moved - due, cast));
            moved += casts * cast;
            if (casts == before->count) {
                place--;
                continue;
            }
            before->count -= casts;
            passed = (struct run_of_casts){before->skill, casts};
            break;
        }
        int added = 1 + (passed.count > 0);
        memmove(runs + place + added, runs + place, (size_t)(count - place) * sizeof *runs);
        runs[place + added - 1] = passed;
        runs[place] = (struct run_of_casts){item->skill, item->count};
        count += added;
        ready[item->skill] -= moved;
    }
    *plan = (struct plan){0};
    for (int i = 0; i < count; i++)
        plan_add_cast(arena, plan, runs[i].skill, runs[i].count);
}

/* Within a given time, a skill's cooldown lets it be cast only so often, and all casts together
 * must fit. Filling the time with the skills that deal most per tick, the last one in part, is the
 * best answer to those two rules alone, so no real plan beats it.
 *
 * Cost: one pass over the skills for a time, and a bisection for the least time that kills. */
#include "solve/special/single/count_bound.h"

wide count_bound_within(const struct single *single, wide ticks) {
    wide damage = 0;
    wide spare = ticks;
    for (int i = 0; i < single->skill_count; i++) {
        const struct single_skill *skill = &single->skills[i];
        wide casts = skill_casts_within(skill, ticks);
        if (casts * skill->cast > spare) {
            casts = wide_div(spare, skill->cast);
            wide part = wide_mul(spare - casts * skill->cast, skill->damage);
            if (part == WIDE_MAX)
                part = skill->damage; /* a whole cast overestimates, which a bound may */
            else
                part = wide_div(part, skill->cast);
            assert(part >= 0 && part <= skill->damage);
            return wide_add(damage, wide_add(wide_mul(casts, skill->damage), part));
        }
        damage = wide_add(damage, wide_mul(casts, skill->damage));
        spare -= casts * skill->cast;
    }
    return damage;
}

static wide damage_of_uses(const struct single *single) {
    wide damage = 0;
    for (int i = 0; i < single->skill_count && damage < single->hp; i++)
        damage = wide_add(damage, wide_mul(single->skills[i].uses, single->skills[i].damage));
    return damage;
}

wide count_bound(const struct single *single) {
    if (single->maximises)
        return count_bound_within(single, single->horizon);
    if (damage_of_uses(single) < single->hp)
        return NO_LIMIT;
    wide too_few = -1;
    wide enough = 1;
    for (; count_bound_within(single, enough) < single->hp; enough *= 2) {
        if (enough > DECIMAL_TOTAL_MAX)
            return enough;
        too_few = enough;
    }
    while (enough - too_few > 1) {
        wide middle = too_few + (enough - too_few) / 2;
        if (count_bound_within(single, middle) < single->hp)
            too_few = middle;
        else
            enough = middle;
    }
    return enough;
}

struct incumbent count_bound_incumbent(const struct single *single) {
    struct incumbent incumbent = incumbent_new(single->maximises);
    incumbent_tighten(&incumbent, count_bound(single));
    return incumbent;
}

#include "rules/scenario.h"

static struct fighter fighter_copy(struct arena *arena, const struct fighter *fighter) {
    struct fighter copy = *fighter;
    copy.skills = ARENA_COPY(arena, struct skill, fighter->skills, fighter->skill_count);
    if (fighter->extras)
        copy.extras = ARENA_COPY(arena, struct extras, fighter->extras, fighter->skill_count);
    return copy;
}

struct scenario scenario_copy(struct arena *arena, const struct scenario *scenario) {
    struct scenario copy = *scenario;
    copy.player = fighter_copy(arena, &scenario->player);
    if (scenario->opposition) {
        copy.opposition = ARENA_COPY(arena, struct opposition, scenario->opposition, 1);
        copy.opposition->enemy = fighter_copy(arena, &scenario->opposition->enemy);
    }
    copy.targets = ARENA_COPY(arena, struct target, scenario->targets, scenario->target_count);
    return copy;
}

bool enemy_can_hurt(const struct opposition *opposition) {
    for (int i = 0; i < opposition->enemy.skill_count; i++) {
        const struct skill *skill = &opposition->enemy.skills[i];
        const struct extras *extras = &opposition->enemy.extras[i];
        if (extras->weight > 0 && skill->uses > 0 &&
            (skill->hits[0] > 0 || extras->dice.count > 0 || extras->effect.dot > 0 ||
             extras->effect.poison > 0))
            return true;
    }
    return false;
}

bool fighter_has_gcd(const struct fighter *fighter) {
    for (int i = 0; fighter->extras && i < fighter->skill_count; i++)
        if (fighter->extras[i].gcd > 0)
            return true;
    return false;
}

decimal fighter_default_cast(const struct fighter *fighter) {
    return fighter_has_gcd(fighter) ? 0 : DECIMAL_ONE;
}

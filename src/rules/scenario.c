#include "rules/scenario.h"

static struct effect *no_effects(struct arena *arena, int skills) {
    struct effect *effects = ARENA_NEW(arena, struct effect, skills);
    for (int i = 0; i < skills; i++)
        effects[i] = (struct effect){
            .charges = 1, .tick = DECIMAL_ONE, .below = NO_LIMIT, .group = i, .after = -1};
    return effects;
}

static struct roll *sure_rolls(struct arena *arena, int skills) {
    struct roll *rolls = ARENA_NEW(arena, struct roll, skills);
    for (int i = 0; i < skills; i++)
        rolls[i] = (struct roll){.accuracy = CHANCE_ONE, .crit_damage = 2 * DECIMAL_ONE};
    return rolls;
}

struct scenario scenario_new(struct arena *arena, enum kind kind, int skills, int targets) {
    static const decimal no_damage = 0;
    struct scenario scenario = {
        .kind = kind,
        .skill_count = skills,
        .target_count = targets,
        .skills = ARENA_NEW(arena, struct skill, skills),
        .targets = ARENA_NEW(arena, struct target, targets),
        .overkill = kind_reads(kind, RULE_OVERKILL) ? 0 : NO_LIMIT,
        .mana = NO_LIMIT,
        .time = NO_LIMIT,
        .effects = kind_reads(kind, RULE_EFFECTS) ? no_effects(arena, skills) : NULL,
        .start_mana = NO_LIMIT,
        .regen_tick = DECIMAL_ONE,
        .swing = DECIMAL_ONE,
        .rolls = kind_reads(kind, RULE_CHANCE) ? sure_rolls(arena, skills) : NULL,
    };
    static const struct skill plain = {.hits = &no_damage,
                                       .hit_count = 1,
                                       .max_cost = NO_LIMIT,
                                       .uses = NO_LIMIT,
                                       .cast = DECIMAL_ONE};
    for (int i = 0; i < skills; i++)
        scenario.skills[i] = plain;
    for (int i = 0; i < targets; i++)
        scenario.targets[i] = (struct target){.hp = kind_kills(kind) ? 0 : NO_LIMIT};
    return scenario;
}

struct scenario scenario_copy(struct arena *arena, const struct scenario *scenario) {
    struct scenario copy = *scenario;
    copy.skills = ARENA_COPY(arena, struct skill, scenario->skills, scenario->skill_count);
    copy.targets = ARENA_COPY(arena, struct target, scenario->targets, scenario->target_count);
    if (scenario->effects)
        copy.effects = ARENA_COPY(arena, struct effect, scenario->effects, scenario->skill_count);
    if (scenario->rolls)
        copy.rolls = ARENA_COPY(arena, struct roll, scenario->rolls, scenario->skill_count);
    return copy;
}

static bool skill_has_effects(const struct scenario *scenario, int index) {
    const struct skill *skill = &scenario->skills[index];
    const struct effect *effect = &scenario->effects[index];
    return effect->gcd > skill->cast || (effect->charges > 1 && skill->cooldown > 0) ||
           effect->group != index || (effect->gain > 0 && scenario->mana != NO_LIMIT) ||
           effect->dot > 0 || effect->buff > 0 || effect->after >= 0 || effect->below < DECIMAL_ONE;
}

bool scenario_has_effects(const struct scenario *scenario) {
    if (!scenario->effects)
        return false;
    for (int i = 0; i < scenario->skill_count; i++)
        if (skill_has_effects(scenario, i))
            return true;
    return scenario->auto_damage > 0 || scenario->start_mana < scenario->mana ||
           (scenario->regen > 0 && scenario->mana != NO_LIMIT);
}

bool scenario_has_gcd(const struct scenario *scenario) {
    for (int i = 0; scenario->effects && i < scenario->skill_count; i++)
        if (scenario->effects[i].gcd > 0)
            return true;
    return false;
}

decimal scenario_default_cast(const struct scenario *scenario) {
    return scenario_has_gcd(scenario) ? 0 : DECIMAL_ONE;
}

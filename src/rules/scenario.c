#include "rules/scenario.h"

const char *kind_name(enum kind kind) {
    static const char *const names[KIND_COUNT] = {"mana", "cooldown", "bounce", "fight", "burst"};
    return names[kind];
}

struct scenario scenario_new(struct arena *arena, enum kind kind, int skills, int targets) {
    static const decimal no_damage = 0;
    struct scenario scenario = {
        .kind = kind,
        .skill_count = skills,
        .target_count = targets,
        .skills = ARENA_NEW(arena, struct skill, skills),
        .targets = ARENA_NEW(arena, struct target, targets),
        .overkill = kind == KIND_MANA ? 0 : NO_LIMIT,
        .mana = NO_LIMIT,
        .time = NO_LIMIT,
    };
    static const struct skill plain = {.hits = &no_damage,
                                       .hit_count = 1,
                                       .max_cost = NO_LIMIT,
                                       .uses = NO_LIMIT,
                                       .cast = DECIMAL_ONE};
    for (int i = 0; i < skills; i++)
        scenario.skills[i] = plain;
    for (int i = 0; i < targets; i++)
        scenario.targets[i] = (struct target){.hp = kind == KIND_BURST ? NO_LIMIT : 0};
    return scenario;
}

struct scenario scenario_copy(struct arena *arena, const struct scenario *scenario) {
    struct scenario copy = *scenario;
    copy.skills = ARENA_COPY(arena, struct skill, scenario->skills, scenario->skill_count);
    copy.targets = ARENA_COPY(arena, struct target, scenario->targets, scenario->target_count);
    return copy;
}

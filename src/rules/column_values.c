#include "rules/column_values.h"

#include <pthread.h>
#include <string.h>

/* What the table implies, worked out once: a scenario of one skill and one target in which every
 * column is neutral, and the columns that each kind holds and requires. */
static struct {
    pthread_once_t once;
    struct scenario scenario;
    struct skill skill;
    struct extras extras;
    struct target target;
    struct opposition opposition;
    column_mask held[KIND_COUNT], required[KIND_COUNT];
} neutral = {.once = PTHREAD_ONCE_INIT};

static inline void *place_of(const struct scenario *scenario, enum column column, int index) {
    const struct column_spec *spec = &column_specs[column];
    const struct fighter *fighter = scenario_fighter(scenario, spec->side);
    const void *holder = scenario;
    if (spec->holder == HOLDER_FIGHTER)
        holder = fighter;
    else if (spec->holder == HOLDER_SKILL)
        holder = &fighter->skills[index];
    else if (spec->holder == HOLDER_EXTRAS)
        holder = &fighter->extras[index];
    else if (spec->holder == HOLDER_TARGET)
        holder = &scenario->targets[index];
    else if (spec->holder == HOLDER_OPPOSITION)
        holder = scenario->opposition;
    return (char *)holder + spec->offset;
}

static inline void store(struct scenario *scenario, enum column column, int index, decimal value) {
    if (column_specs[column].measure == MEASURE_COUNT && value != NO_LIMIT)
        value = wide_div(value, DECIMAL_ONE);
    *(decimal *)place_of(scenario, column, index) = value;
}

static void find_neutral(void) {
    static const decimal no_damage = 0;
    neutral.skill = (struct skill){.hits = &no_damage, .hit_count = 1};
    neutral.extras =
        (struct extras){.group = NO_SKILL, .after = NO_SKILL, .effect.shared = NO_SKILL};
    neutral.scenario = (struct scenario){.player = {1, &neutral.skill, .extras = &neutral.extras},
                                         .opposition = &neutral.opposition,
                                         .target_count = 1,
                                         .targets = &neutral.target};
    neutral.opposition.enemy = neutral.scenario.player;
    for (enum column column = 0; column < COLUMN_NONE; column++) {
        const struct column_spec *spec = &column_specs[column];
        for (enum kind kind = 0; kind < KIND_NONE; kind++)
            if (column_is_required(column, kind))
                neutral.required[kind] |= COLUMN_BIT(column);
        if (spec->holder == HOLDER_NONE)
            continue;
        if (spec->neutral != 0)
            store(&neutral.scenario, column, 0, spec->neutral);
        for (enum kind kind = 0; kind < KIND_NONE; kind++)
            if (column_is_read(column, kind))
                neutral.held[kind] |= COLUMN_BIT(column);
    }
}

column_mask columns_required(enum kind kind) {
    pthread_once(&neutral.once, find_neutral);
    return neutral.required[kind];
}

struct fighter fighter_new(struct arena *arena, enum kind kind, int skills) {
    struct fighter fighter = neutral.scenario.player;
    fighter.skill_count = skills;
    fighter.skills = ARENA_NEW(arena, struct skill, skills);
    for (int i = 0; i < skills; i++)
        fighter.skills[i] = neutral.skill;
    fighter.extras = NULL;
    if (kind_specs[kind].reads & RULES_OPTIONAL) {
        fighter.extras = ARENA_NEW(arena, struct extras, skills);
        for (int i = 0; i < skills; i++)
            fighter.extras[i] = neutral.extras;
    }
    return fighter;
}

struct scenario scenario_new(struct arena *arena, enum kind kind, int skills, int targets) {
    pthread_once(&neutral.once, find_neutral);
    struct scenario scenario = neutral.scenario;
    scenario.kind = kind;
    scenario.opposition = NULL;
    scenario.player = fighter_new(arena, kind, skills);
    if (kind_is_two_sided(kind)) {
        scenario.opposition = ARENA_COPY(arena, struct opposition, &neutral.opposition, 1);
        scenario.opposition->enemy = fighter_new(arena, kind, 0);
    }
    scenario.target_count = targets;
    scenario.targets = ARENA_NEW(arena, struct target, targets);
    for (int i = 0; i < targets; i++) {
        scenario.targets[i] = neutral.target;
        if (!kind_kills(kind))
            scenario.targets[i].hp = NO_LIMIT;
    }
    if (!kind_reads(kind, RULE_OVERKILL))
        scenario.overkill = NO_LIMIT;
    return scenario;
}

int column_length(const struct scenario *scenario, enum column column) {
    if (column == COLUMN_DAMAGE && kind_has_one_attack(scenario->kind))
        return scenario->player.skills[0].hit_count;
    if (column_side(column) == SIDE_ENEMY && !scenario->opposition)
        return 0;
    if (column_is_per_skill(column))
        return scenario_fighter(scenario, column_side(column))->skill_count;
    return column_specs[column].extent == PER_TARGET ? scenario->target_count : 1;
}

decimal column_get(const struct scenario *scenario, enum column column, int index) {
    if (column == COLUMN_ENEMY_DAMAGE)
        return scenario->opposition->enemy.skills[index].hits[0];
    if (column == COLUMN_DAMAGE)
        return kind_has_one_attack(scenario->kind) ? scenario->player.skills[0].hits[index]
                                                   : scenario->player.skills[index].hits[0];
    decimal value = *(const decimal *)place_of(scenario, column, index);
    return column_specs[column].measure == MEASURE_COUNT ? wide_mul(value, DECIMAL_ONE) : value;
}

void column_set(struct arena *arena, struct scenario *scenario, enum column column, int index,
                decimal value) {
    if (!column_is_either(column, COLUMN_DAMAGE)) {
        store(scenario, column, index, value);
        return;
    }
    bool per_hit = kind_has_one_attack(scenario->kind);
    struct skill *skill =
        &scenario_fighter(scenario, column_side(column))->skills[per_hit ? 0 : index];
    decimal *hits = ARENA_COPY(arena, decimal, skill->hits, skill->hit_count);
    hits[per_hit ? index : 0] = value;
    skill->hits = hits;
}

/* Whether a value that is not neutral does nothing all the same, because of the others. Leaving a
 * column out of this only sends its rows to a more general method. */
static bool is_idle(const struct fighter *fighter, enum column column, int skill) {
    switch (column_for_side(column, SIDE_PLAYER)) {
    case COLUMN_GCD:
        return fighter->extras[skill].gcd <= fighter->skills[skill].cast;
    case COLUMN_CHARGES:
        return fighter->skills[skill].cooldown == 0;
    case COLUMN_DURATION:
        return fighter->extras[skill].effect.duration != NO_LIMIT ||
               !effect_has_part(&fighter->extras[skill].effect);
    case COLUMN_EFFECT_CHANCE:
        return !effect_has_part(&fighter->extras[skill].effect);
    case COLUMN_TICK:
    case COLUMN_BOOSTS:
    case COLUMN_REGEN_TICK:
    case COLUMN_SWING:
        return true; /* each only says more of another column, which counts in its place */
    case COLUMN_GAIN:
    case COLUMN_REGEN:
        return fighter->mana == NO_LIMIT;
    case COLUMN_START_MANA:
        return fighter->start_mana >= fighter->mana;
    default:
        return false;
    }
}

static bool makes_a_difference(const struct scenario *scenario, enum column column) {
    const void *plain = place_of(&neutral.scenario, column, 0);
    for (int i = 0; i < column_length(scenario, column); i++)
        if (memcmp(place_of(scenario, column, i), plain, column_specs[column].size) != 0 &&
            !is_idle(scenario_fighter(scenario, column_side(column)), column, i))
            return true;
    return false;
}

column_mask scenario_columns(const struct scenario *scenario, column_mask among) {
    column_mask left = neutral.held[scenario->kind] & among;
    column_mask found = 0;
    if (column_length(scenario, COLUMN_ENEMY_DAMAGE) > 0)
        found = among & COLUMN_BIT(COLUMN_ENEMY_DAMAGE);
    while (left != 0) {
        enum column column = column_take_first(&left);
        if (makes_a_difference(scenario, column))
            found |= COLUMN_BIT(column);
    }
    return found;
}
